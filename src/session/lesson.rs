//! Answering a lesson's exercises. A front end reads the replies, and shows what comes back.

use super::numbers::Numbers;
use super::run::Script;
use super::state::Session;
use crate::builtins::{Judgement, LIBRARY, judge};
use crate::document::{Block, Exercise, Outcome, Piece, Reply, Turn};

/// After this many wrong replies, the hint comes unasked.
const TRIES_BEFORE_A_HINT: usize = 2;

impl Script {
    /// Returns the lesson that `:tutorial` gives.
    pub fn tutorial() -> Self {
        Self::text(include_str!("../../sessions/tutorial.ekd"))
    }
}

/// An attempt is an exercise that is being answered.
pub struct Attempt {
    exercise: Exercise,
    number: usize,
    wrong_replies: usize,
}

pub struct Response {
    pub ruling: Ruling,
    pub outcomes: Vec<Outcome>,
    /// This is for [`Session::record`], which must come before the outcomes are shown.
    pub reply: Option<Reply>,
}

/// A ruling is what a reply to an exercise was taken for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub enum Ruling {
    /// It is right.
    Right,
    /// The answer was asked for and shown.
    Skipped,
    /// It is wrong.
    Wrong,
    /// It was no answer, but a request for a hint or something that cannot be read.
    Open,
    /// It is a command. The front end may run it, in a session that is not the lesson's.
    Command,
    /// The student wants to stop.
    Quit,
}

impl Session {
    /// Returns what is said to each reply that the session holds, with its text and the number of its exercise's statement.
    pub fn responses(&self) -> Vec<(usize, String, Response)> {
        let numbers = Numbers::of(self);
        let mut responses = Vec::new();
        for (entry, statements) in self.log().iter().zip(1..) {
            let Some(&number) = numbers.by_place.get(&(statements - 1)) else { continue };
            let Some(exercise) = entry.exercise() else { continue };
            let replies = self.replies_to(number, &exercise);
            if replies.is_empty() {
                continue;
            }
            let names = self.as_of(statements);
            let mut attempt = Attempt { exercise, number, wrong_replies: 0 };
            for reply in replies {
                responses.push((statements, reply.text.to_string(), attempt.reply(&reply.text, &names)));
            }
        }
        responses
    }
}

impl Attempt {
    /// Starts on the exercise with this number, or takes it up where the replies in `own` left it.
    pub fn new(exercise: Exercise, number: usize, own: &Session) -> Self {
        let replies = own.replies_to(number, &exercise);
        let wrong_replies = replies.iter().filter(|reply| reply.turn == Turn::Wrong).count();
        Self { exercise, number, wrong_replies }
    }

    /// Judges a reply. `session` has the names as they were where the exercise was set.
    pub fn reply(&mut self, text: &str, session: &Session) -> Response {
        let Exercise { question, answer, hint, remark, .. } = &self.exercise;
        let said = |ruling, blocks: Vec<Block>| Response {
            ruling,
            outcomes: vec![Outcome::Message(blocks)],
            reply: None,
        };
        let silent = |ruling| Response { ruling, outcomes: Vec::new(), reply: None };
        let sentence = |start: &str, rest: &[Piece], end: &str| {
            Block::Prose([&[start.into()], rest, &[end.into()]].concat())
        };
        let answer = [Piece::Math(answer.clone())];
        let text = text.trim();
        let kept = |turn| {
            Some(Reply {
                number: self.number,
                question: self.exercise.asked().into(),
                text: text.into(),
                turn,
            })
        };
        match text.trim_start_matches(':').trim_end_matches(';').to_lowercase().as_str() {
            "" => return silent(Ruling::Open),
            "quit" | "q" | "exit" => return silent(Ruling::Quit),
            "hint" | "?" if hint.is_empty() => {
                return said(
                    Ruling::Open,
                    vec![Block::text("This one has no hint. Type skip to see the answer.")],
                );
            }
            "hint" | "?" => return said(Ruling::Open, vec![Block::Prose(hint.clone())]),
            "help" => {
                let ways =
                    Block::text("Type an expression, with d for δ. You can also type hint, skip or quit.");
                return said(Ruling::Open, vec![Block::Prose(question.clone()), ways]);
            }
            "skip" => {
                let mut blocks = vec![sentence("One answer is ", &answer, ".")];
                if !remark.is_empty() {
                    blocks.push(Block::Prose(remark.clone()));
                }
                return Response { reply: kept(Turn::Shown), ..said(Ruling::Skipped, blocks) };
            }
            _ if text.starts_with(':') => return silent(Ruling::Command),
            _ => {}
        }
        let mut warnings = Vec::new();
        let judged = crate::budget::with_stack(|| {
            judge(&self.exercise, text, &LIBRARY, &session.state, &session.budget(), &mut warnings)
        });
        let reply = kept(match judged {
            Ok(Judgement::Right) => Turn::Right,
            Ok(Judgement::Wrong(_)) => Turn::Wrong,
            Err(_) => Turn::Unread,
        });
        let mut response = match judged {
            Err(error) => Response { outcomes: vec![Outcome::Error(error)], ..silent(Ruling::Open) },
            Ok(Judgement::Right) => said(Ruling::Right, vec![sentence("Right. ", remark, "")]),
            Ok(Judgement::Wrong(why)) => {
                self.wrong_replies += 1;
                let mut blocks = vec![sentence("Not yet. ", &why, "")];
                if self.wrong_replies == TRIES_BEFORE_A_HINT {
                    blocks.push(match &hint[..] {
                        [] => Block::text("Type skip to see the answer."),
                        _ => sentence("", hint, " Or type skip."),
                    });
                }
                said(Ruling::Wrong, blocks)
            }
        };
        response.outcomes.splice(..0, warnings.into_iter().map(Outcome::Warning));
        Response { reply, ..response }
    }
}
