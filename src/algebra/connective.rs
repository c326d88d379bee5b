//! The connectives of logic.

/// `Not` has one argument, `Xor`, `Implies` and `Iff` have two, and the others any number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Connective {
    Not,
    And,
    Or,
    Xor,
    Implies,
    Iff,
    ExactlyOne,
}

impl Connective {
    pub fn name(self) -> &'static str {
        match self {
            Self::Not => "Not",
            Self::And => "And",
            Self::Or => "Or",
            Self::Xor => "Xor",
            Self::Implies => "Implies",
            Self::Iff => "Iff",
            Self::ExactlyOne => "ExactlyOne",
        }
    }

    pub fn holds(self, truths: &[bool]) -> bool {
        let trues = truths.iter().filter(|&&truth| truth).count();
        match self {
            Self::Not => trues == 0,
            Self::And => trues == truths.len(),
            Self::Or => trues > 0,
            Self::Xor | Self::ExactlyOne => trues == 1,
            Self::Implies => truths != [true, false],
            Self::Iff => trues != 1,
        }
    }
}
