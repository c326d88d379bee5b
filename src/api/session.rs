//! Making, running and saving a session.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use super::{Error, Outcome, Value};
use crate::budget::{Limits, Monitor, with_room};
use crate::document::{self, Diagnostic, Piece, Printer, ValueView};
use crate::lang::{Constant, Lexicon};
use crate::notebook::{FrontEnd, Memory, MemoryJournal};
use crate::session::{self, Host, Script, StoreError};

/// Named expressions, and the statements that made them.
pub struct Session {
    pub(super) core: session::Session,
    /// These are the files of a session in memory. In any other, only asides and downloads reach them.
    pub(super) memory: Arc<Memory>,
    pub(super) front_end: FrontEnd,
    /// The warning says what was damaged in the bytes that it was opened from.
    pub(super) damage: Option<Diagnostic>,
    /// Asides run in this session.
    pub(super) scratch: Option<session::Session>,
}

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}

impl Session {
    /// A session with nothing defined.
    pub fn new() -> Self {
        #[cfg(feature = "files")]
        return Self::of(crate::system::disk::session());
        #[cfg(not(feature = "files"))]
        Self::of(session::Session::default())
    }

    fn of(core: session::Session) -> Self {
        Self { core, memory: Arc::default(), front_end: FrontEnd::default(), damage: None, scratch: None }
    }

    /// Takes up a saved session, or starts one where `saved` is empty. `name` is only for messages.
    ///
    /// Its files are those from [`add_file`](Self::add_file). What it saves and writes comes as events of its cells.
    /// Where the bytes are damaged, it has what could be read, and [`recall`](Self::recall) says so.
    pub fn in_memory(saved: Vec<u8>, name: &str) -> Result<Self, Error> {
        let memory = Arc::new(Memory::default());
        let length = saved.len() as u64;
        let (core, damage) = session::Session::with_files(memory.clone())
            .take_up(Arc::new(saved), Path::new(name), |sound, damage| {
                let is_intact = sound == length && damage.is_none();
                Ok(Box::new(MemoryJournal { memory: memory.clone(), is_intact }))
            })
            .map_err(Error::of_store)?;
        Ok(Self { memory, damage, ..Self::of(core) })
    }

    /// Gives a session that is [in memory](Self::in_memory) a file to read.
    pub fn add_file(&self, name: &str, bytes: Vec<u8>) {
        self.memory.contents().files.insert(name.into(), bytes);
    }

    /// Reads a saved session. Nothing is computed again, and the file is not kept open.
    ///
    /// A damaged file is an error. Running `:load` on it recovers what it can.
    #[cfg(feature = "files")]
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::whole(Self::new().core.read(path.as_ref()))
    }

    /// Reads the bytes of a saved session, as [`open`](Self::open) reads its file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::whole(Self::new().core.read_bytes(bytes.into(), Path::new("the data")))
    }

    fn whole(read: Result<(session::Session, Option<Diagnostic>), StoreError>) -> Result<Self, Error> {
        match read.map_err(Error::of_store)? {
            (session, None) => Ok(Self::of(session)),
            (_, Some(damage)) => {
                Err(Error::of(damage.with_hint("to recover what is left, run  :load  on it")))
            }
        }
    }

    /// Bounds each later statement, and lets `monitor` time it, stop it and follow its progress.
    #[must_use]
    pub fn limited(self, limits: Limits, monitor: Arc<dyn Monitor>) -> Self {
        Self { core: self.core.limited(limits, monitor), ..self }
    }

    /// Runs text as a script, and returns what it shows.
    ///
    /// It stops at the first error, which is then the last outcome. Commands such as `:save` and
    /// `:run` reach files here as they do at the prompt.
    pub fn run(&mut self, text: &str) -> Vec<Outcome> {
        let mut shown = Vec::new();
        self.core.run(&mut Script::text(text), &mut shown);
        shown.into_iter().map(Outcome).collect()
    }

    /// Like [`run`](Self::run), but hands over each outcome as it comes, and a long listing in parts.
    ///
    /// Once `show` breaks, nothing more is run.
    pub fn stream(&mut self, text: &str, show: impl FnMut(Outcome) -> ControlFlow<()>) {
        self.core.run(&mut Script::text(text), &mut Listener(show));
    }

    /// Runs text as [`run`](Self::run) does, and returns the value of its last statement, with the warnings.
    ///
    /// A definition has no value. A statement that shows something which is no value, as `:explain` does, is an error.
    pub fn eval(&mut self, text: &str) -> Result<(Option<Value>, Vec<Outcome>), Error> {
        let mut host = LastStatement::default();
        self.core.run(&mut Script::text(text), &mut host);
        let budget = &self.core.budget();
        let own = host
            .start
            .filter(|_| !host.shown.is_empty())
            .and_then(|start| self.core.log().get(start..)?.last());
        let result = own.and_then(|entry| entry.result.as_ref());
        let result = result.map(|result| result.get(budget)).transpose().map_err(Error::new)?.flatten();
        let value = match (host.shown.last(), result) {
            (Some(document::Outcome::Error(error)), _) => return Err(Error::of(error.clone())),
            (Some(document::Outcome::Solutions(solutions)), _) => Value::of_solutions(solutions),
            (Some(document::Outcome::Roots(roots)), _) => Value::of_roots(roots),
            (Some(document::Outcome::Rows(table)), _) => {
                let row = |cells: &Vec<ValueView>| Value::List(cells.iter().map(Value::of_cell).collect());
                Value::List(table.rows.iter().map(row).collect())
            }
            (_, Some(result)) => {
                let printer = Printer { naming: &self.core.words(), budget };
                with_room(|| Value::of_result(&result, printer)).map_err(Error::of_math)?
            }
            (Some(document::Outcome::Value(view)), _) => Value::of_cell(view),
            (Some(document::Outcome::Printed { pieces, .. }), _) if let [Piece::Text(text)] = &pieces[..] => {
                Value::Text(text.clone())
            }
            (None | Some(document::Outcome::Message(_)), _) => return Ok((None, host.warnings)),
            (Some(_), _) => {
                let error = Diagnostic::new("the result of this statement is shown, and has no value");
                return Err(Error::of(error.with_hint("use  run  to get its text and its JSON")));
            }
        };
        Ok((Some(value), host.warnings))
    }

    /// Gives a name a value, and returns the warnings. The history shows this as a definition.
    pub fn define(&mut self, name: &str, value: &Value) -> Result<Vec<Outcome>, Error> {
        let value = value.to_language(&self.core.budget()).map_err(Error::of_math)?;
        let value = value
            .ok_or_else(|| Error::new("only the text of this value is left, so it cannot be given a name"))?;
        let mut warnings = Vec::new();
        with_room(|| self.core.bind(name, &value, &mut warnings)).map_err(Error::of)?;
        Ok(warnings.into_iter().map(Outcome).collect())
    }

    /// Returns the value of a name, or `None` where it is not defined, is a function or is now an error.
    pub fn value(&self, name: &str) -> Result<Option<Value>, Error> {
        let budget = &self.core.budget();
        let words = Lexicon { budget: Some(budget), ..self.core.words() };
        with_room(|| {
            let value = self.core.scope().get(name).and_then(|_| words.value(name));
            budget.check().map_err(Error::new)?;
            let printer = Printer { naming: &words, budget };
            let convert = |value| Value::of_result(&*Constant::new(&value)?, printer);
            value.map(convert).transpose().map_err(Error::of_math)
        })
    }

    /// Returns the names that are defined.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.core.scope().names().map(|name| &**name)
    }

    /// Writes the session whole or not at all. It never overwrites a file that is not a session.
    ///
    /// Another session at that path is first kept under another name. The outcomes say so, and name the files
    /// whose text this session carries.
    #[cfg(feature = "files")]
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Outcome>, Error> {
        let told = self.core.save_copy(path.as_ref()).map_err(Error::of_store)?;
        Ok(told.into_iter().map(Outcome).collect())
    }

    /// The bytes that [`save`](Self::save) would write.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        self.core.to_bytes().map_err(Error::of_store)
    }
}

/// This keeps the warnings of a script, and all else that its latest statement showed.
#[derive(Default)]
struct LastStatement {
    warnings: Vec<Outcome>,
    shown: Vec<document::Outcome>,
    /// The log held this many statements before that one.
    start: Option<usize>,
}

impl Host for LastStatement {
    fn begin(&mut self, session: &session::Session, _: &str, _: &str) {
        self.shown.clear();
        self.start = Some(session.log().len());
    }

    fn show(&mut self, outcome: &document::Outcome) -> ControlFlow<()> {
        if !matches!(outcome, document::Outcome::Warning(_)) {
            return self.shown.show(outcome);
        }
        self.warnings.push(Outcome(outcome.clone()));
        ControlFlow::Continue(())
    }

    fn is_interactive(&self) -> bool {
        false
    }
}

struct Listener<F>(F);

impl<F: FnMut(Outcome) -> ControlFlow<()>> Host for Listener<F> {
    fn show(&mut self, outcome: &document::Outcome) -> ControlFlow<()> {
        self.0(Outcome(outcome.clone()))
    }

    fn is_interactive(&self) -> bool {
        false
    }
}
