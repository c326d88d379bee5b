//! Grades a file of typed working against the exercises of a session.

use super::checker::Checker;
use super::exercise::Question;
use super::ration::Ration;
use super::reply::{Examiner, Judgement, Ruled};
use crate::budget::{Budget, Stop};
use crate::document::{Answer, Diagnostic, Finding, Grade, Link, Piece, Verification};
use crate::lang::{Library, Nowhere};
use crate::syntax::{self, Chain, Mention, Passage, Phrase, Setting, Source, Span};

/// A scheme has the key to each question, worked out once for a whole class.
pub struct Scheme<'a> {
    pub examiners: Vec<Examiner<'a>>,
}

impl<'a> Scheme<'a> {
    pub fn new(
        questions: &'a [Question],
        library: &'static Library,
        budget: &Budget,
    ) -> Result<Self, Diagnostic> {
        let examiner =
            |question: &'a Question| Examiner::new(&question.exercise, library, &question.state, budget);
        Ok(Self { examiners: questions.iter().map(examiner).collect::<Result<_, _>>()? })
    }

    /// Returns an answer for each question. `steps` bounds the work for all its lines.
    pub fn assess(&self, text: &str, steps: u64, budget: &Budget) -> Result<Vec<Answer>, Stop> {
        let mut source = Source::default();
        source.push(text);
        let whole = Span { start: 0, end: source.text().len() };
        let ration = Ration::new(budget, Some(steps));
        let mut answers = Vec::new();
        for (examiner, number) in self.examiners.iter().zip(1..) {
            let words = examiner.library.with(examiner.state.scope());
            let passages = syntax::work(&source, whole, Setting::Page, &words, budget)?.passages;
            let number_of =
                |question: &Option<syntax::Question>| question.as_ref().and_then(|asked| asked.number);
            let is_numbered = passages.iter().any(|(question, _)| number_of(question).is_some());
            let mut world = Nowhere;
            let mut grader = Grader::new(examiner, &mut world, &ration);
            for (question, passage) in passages {
                match number_of(&question) {
                    Some(other) if other != number => {}
                    None if is_numbered || self.examiners.len() > 1 => grader.take_preamble(passage)?,
                    _ => grader.take(passage)?,
                }
            }
            let mut answer = grader.answer()?;
            if !is_numbered && grader.has_unnumbered_working {
                answer.reason = vec!["has working with no question's number".into()];
                answer.grade = Grade::Unsure;
            }
            if let (Grade::Missing, Some(line)) = (answer.grade, line_with_decimal(text, number)) {
                answer.reason = vec![format!("may be a decimal, or the answer to question {number}").into()];
                answer.line = Some(line);
                answer.grade = Grade::Unsure;
            }
            answers.push(answer);
        }
        Ok(answers)
    }
}

/// Finds a line that starts as `3.30` does, where the point may end the number of a question.
fn line_with_decimal(text: &str, question: usize) -> Option<usize> {
    let numbering = format!("{question}.");
    let is_decimal = |line: &str| {
        line.trim_start().strip_prefix(&numbering).is_some_and(|rest| rest.starts_with(char::is_numeric))
    };
    Some(text.lines().position(is_decimal)? + 1)
}

fn numerals(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_numeric()).filter(|numeral| !numeral.is_empty())
}

/// An end is what a chain comes to, or a formula by itself.
struct End {
    chain: Chain,
    /// From this side on, no step of the chain is wrong.
    sound_from: usize,
    /// Whether it is a formula with nothing to say what it is.
    is_alone: bool,
}

impl End {
    fn of(formula: Phrase, is_alone: bool) -> Self {
        Self { chain: Chain::of(formula), sound_from: 0, is_alone }
    }
}

/// A grader gathers what one student wrote for one question.
struct Grader<'a> {
    examiner: &'a Examiner<'a>,
    checker: Checker<'a>,
    chains: Vec<Verification>,
    ends: Vec<End>,
    /// Each has the number of ends that came before it.
    mentions: Vec<(usize, Mention)>,
    /// This is the first line that is wrong, or may be.
    wrong: Option<(usize, &'static str)>,
    /// This is the last line that holds only words.
    words: Option<usize>,
    /// This is the last line whose words may change what came before.
    revision: Option<usize>,
    has_unnumbered_working: bool,
}

impl<'a> Grader<'a> {
    fn new(examiner: &'a Examiner<'a>, world: &'a mut Nowhere, ration: &'a Ration<'a>) -> Self {
        let mut checker = Checker::new(examiner.library, examiner.state, world, ration);
        checker.question = &examiner.exercise.statement;
        Self {
            examiner,
            checker,
            chains: Vec::new(),
            ends: Vec::new(),
            mentions: Vec::new(),
            wrong: None,
            words: None,
            revision: None,
            has_unnumbered_working: false,
        }
    }

    /// Takes what stands above the first question, where only a definition counts.
    fn take_preamble(&mut self, passage: Passage) -> Result<(), Stop> {
        match passage {
            Passage::Chain(chain) if chain.name.is_some() && chain.sides.len() == 1 => {
                drop(self.checker.chain(&chain)?)
            }
            Passage::Chain(chain) => self.has_unnumbered_working |= chain.sides.len() > 1,
            Passage::Lone(formula) => self.has_unnumbered_working |= formula.is_algebra(),
            _ => {}
        }
        Ok(())
    }

    fn take(&mut self, passage: Passage) -> Result<(), Stop> {
        match passage {
            // The values are the exercise's own.
            Passage::Declaration(_) => {}
            Passage::Words(line) => self.words = Some(line),
            Passage::Revision(line) => self.revision = Some(line),
            Passage::Mention(mention) => self.mentions.push((self.ends.len(), mention)),
            Passage::Lone(formula) => self.ends.push(End::of(formula, true)),
            Passage::Statement(formula) => self.ends.push(End::of(formula, false)),
            Passage::Chain(chain) => {
                let mut sound_from = 0;
                if let Some(judged) = self.checker.chain(&chain)? {
                    let links = &judged.verification.links;
                    let fails = |link: &Link| matches!(link.finding, Finding::Fails(_));
                    let wrong = links.iter().find(|link| fails(link)).map(|link| (link.line, "is"));
                    self.wrong = self.wrong.or(wrong).or(judged.suspect.map(|line| (line, "may be")));
                    sound_from = links.iter().rposition(fails).map_or(0, |link| link + 1);
                    self.chains.push(judged.verification);
                }
                if !chain.is_aside {
                    self.ends.push(End { chain, sound_from, is_alone: false });
                } else if let Some(formula) = chain.sides.last().cloned() {
                    let mention = Mention { formula, is_remark: chain.is_remark, is_stated: false };
                    self.mentions.push((self.ends.len(), mention));
                }
            }
        }
        Ok(())
    }

    /// Judges a side as a reply, with the names that the exercise had and no others.
    fn ruled(&self, end: &End, side: usize) -> Result<Result<Ruled, Diagnostic>, Stop> {
        self.checker.ration.run(|budget| self.examiner.rule(&end.chain, side, budget, &mut Vec::new()))
    }

    fn answer(&mut self) -> Result<Answer, Stop> {
        self.take_only_claim();
        let (grade, line, reason) = self.grade()?;
        let reason = Vec::from_iter((!reason.is_empty()).then(|| Piece::from(reason)));
        Ok(Answer { grade, line, reason, chains: std::mem::take(&mut self.chains) })
    }

    /// Makes an end of a formula among words, where they state it and nothing else, as in "There are 9 ways".
    /// What it counts must be what the question asks for.
    fn take_only_claim(&mut self) {
        let question = self.examiner.exercise.statement.to_lowercase();
        let is_asked_for = |word: &str| {
            let mut asked = question.split(|c: char| !c.is_alphabetic()).filter(|asked| asked.len() > 3);
            ["such", "ways"].contains(&word) || asked.any(|asked| asked == word.to_lowercase())
        };
        let claims: Vec<&Mention> = self.claims().collect();
        if let ([], [only]) = (&self.ends[..], &claims[..])
            && only.is_stated
            && only.formula.doubts.iter().all(|(_, word)| is_asked_for(word.text()))
        {
            self.ends.push(End::of(only.formula.clone(), false));
        }
    }

    fn claims(&self) -> impl Iterator<Item = &Mention> {
        self.mentions.iter().map(|(_, mention)| mention).filter(|mention| !mention.is_remark)
    }

    fn grade(&self) -> Result<(Grade, Option<usize>, String), Stop> {
        let Some((last, earlier)) = self.ends.split_last() else {
            let mentioned = self.mentions.last().map(|(_, mention)| mention.formula.line());
            return Ok(match self.words.max(mentioned) {
                Some(line) => (Grade::Unsure, Some(line), "is in words, and ends in no formula".into()),
                None => (Grade::Missing, None, String::new()),
            });
        };
        let side = last.chain.sides.len() - 1;
        let line = Some(last.chain.sides[side].line());
        let ruled = match self.ruled(last, side)? {
            Ok(ruled) => ruled,
            Err(fault) => {
                return Ok((
                    Grade::Unsure,
                    line,
                    format!("ends in a line that cannot be read: {}", fault.message),
                ));
            }
        };
        let (grade, reason) = match (ruled.judgement, self.wrong) {
            (Judgement::Right, Some((wrong, is))) => {
                (Grade::Unsure, format!("ends in the answer, but line {wrong} {is} wrong"))
            }
            (Judgement::Right, None) if let Some(asked) = self.other_case(last, earlier) => (
                Grade::Unsure,
                format!("ends in the answer, but line {asked} has the case that was asked for"),
            ),
            (Judgement::Right, None) if let Some(later) = self.revision.filter(|_| self.revision >= line) => {
                (Grade::Unsure, format!("ends in the answer, but the words in line {later} may change it"))
            }
            (Judgement::Right, None) => match self
                .rival(earlier)?
                .or(self.afterthought(&last.chain.sides[side])?)
            {
                Some(rival) => (Grade::Unsure, format!("ends in the answer, but line {rival} gives another")),
                None => (Grade::Right, String::new()),
            },
            (Judgement::Wrong(_), _)
                if let Some(right) =
                    self.earlier_answer()?.or(self.mentioned_answer(&last.chain.sides[side])?) =>
            {
                (Grade::Unsure, format!("has the answer in line {right}, but ends in something else"))
            }
            (Judgement::Wrong(why), _) if ruled.has_value => (
                Grade::Wrong,
                format!(
                    "is not finished. {}",
                    why.iter().map(Piece::text).collect::<String>().trim_end_matches('.')
                ),
            ),
            (Judgement::Wrong(_), _) => (Grade::Wrong, "does not end in the answer".into()),
        };
        Ok((grade, line, reason))
    }

    /// Returns the line of a formula that stands by itself, and differs from the answer.
    fn rival(&self, ends: &[End]) -> Result<Option<usize>, Stop> {
        for end in ends.iter().filter(|end| end.is_alone) {
            if self.ruled(end, 0)?.is_ok_and(|ruled| !ruled.has_value) {
                return Ok(Some(end.chain.sides[0].line()));
            }
        }
        Ok(None)
    }

    /// Returns the line of `D(5) = 53`, where the question has a 5 and the last end is `D(6) = 44`.
    fn other_case(&self, last: &End, earlier: &[End]) -> Option<usize> {
        let asked: Vec<&str> = numerals(&self.examiner.exercise.statement).collect();
        let is_asked = |subject: &str| numerals(subject).all(|numeral| asked.contains(&numeral));
        let without_numerals = |subject: &str| subject.replace(char::is_numeric, "");
        let subject = last.chain.subject().filter(|subject| !is_asked(subject))?;
        let is_rival =
            |other: String| is_asked(&other) && without_numerals(&other) == without_numerals(&subject);
        let rival = earlier.iter().find(|end| end.chain.subject().is_some_and(is_rival))?;
        Some(rival.chain.sides[0].line())
    }

    /// Returns the line where words after the last formula give another of its kind, or go on to work with it.
    fn afterthought(&self, last: &Phrase) -> Result<Option<usize>, Stop> {
        for (ends_before, Mention { formula, is_remark, .. }) in &self.mentions {
            let is_later = *ends_before == self.ends.len() && formula.line() >= last.line();
            let is_alike = if last.is_numeric() { formula.is_count() } else { formula.is_worked() };
            if is_later
                && !is_remark
                && (is_alike || formula.follows_operator_word())
                && !self.is_answer(formula)?
            {
                return Ok(Some(formula.line()));
            }
        }
        Ok(None)
    }

    fn is_answer(&self, formula: &Phrase) -> Result<bool, Stop> {
        Ok(self.ruled(&End::of(formula.clone(), false), 0)?.is_ok_and(|ruled| ruled.has_value))
    }

    /// Returns a line where words give the answer, or where it may be followed by an exclamation mark.
    fn mentioned_answer(&self, last: &Phrase) -> Result<Option<usize>, Stop> {
        let exclaimed = match &last.tokens[..] {
            [number, mark] if mark.is("!") => Some(Phrase::of(std::slice::from_ref(number))),
            _ => None,
        };
        for formula in self.claims().map(|claim| &claim.formula).chain(&exclaimed) {
            let ruled = self.ruled(&End::of(formula.clone(), false), 0)?;
            if ruled.is_ok_and(|ruled| matches!(ruled.judgement, Judgement::Right)) {
                return Ok(Some(formula.line()));
            }
        }
        Ok(None)
    }

    /// Returns a line before the last that would be a right reply, and that no wrong step follows in its chain.
    fn earlier_answer(&self) -> Result<Option<usize>, Stop> {
        for (i, end) in self.ends.iter().enumerate() {
            let is_last = i + 1 == self.ends.len();
            for side in end.sound_from..end.chain.sides.len() - usize::from(is_last) {
                if self.ruled(end, side)?.is_ok_and(|ruled| matches!(ruled.judgement, Judgement::Right)) {
                    return Ok(Some(end.chain.sides[side].line()));
                }
            }
        }
        Ok(None)
    }
}
