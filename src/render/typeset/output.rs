use crate::budget::{Budget, Stop};

/// About as many bytes as are typeset in one tick.
const BYTES_IN_A_TICK: usize = 8;

/// The text of a file, which can only grow as far as the budget allows.
pub struct Output<'a> {
    pub text: String,
    budget: &'a Budget,
}

impl<'a> Output<'a> {
    pub fn of(budget: &'a Budget, write: impl FnOnce(&mut Self) -> Result<(), Stop>) -> Result<String, Stop> {
        let mut output = Self { text: String::new(), budget };
        write(&mut output).map(|()| output.text)
    }

    pub fn put(&mut self, text: impl AsRef<str>) -> Result<(), Stop> {
        self.budget.spend(1 + text.as_ref().len() / BYTES_IN_A_TICK)?;
        self.text.push_str(text.as_ref());
        Ok(())
    }

    /// Writes something between two fixed texts.
    pub fn within(
        &mut self,
        before: &str,
        after: &str,
        inside: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.put(before)?;
        inside(self)?;
        self.put(after)
    }

    /// Writes each item, with a text between them.
    pub fn joined<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        between: &str,
        mut write: impl FnMut(&mut Self, T) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        items.into_iter().enumerate().try_for_each(|(i, item)| {
            self.put(if i > 0 { between } else { "" })?;
            write(self, item)
        })
    }
}
