//! `:tutorial`: sets each lesson, and waits for an answer that means the right thing.

mod judge;
mod lessons;

use super::conversation::Prompt;
use crate::document::{Block, Diagnostic, Outcome, Piece};
use crate::session::{Host, Session};
pub(super) use judge::quietly;
use judge::{Answer, Verdict};
use lessons::{FAREWELL, LESSONS, Lesson, WELCOME};

/// From this many wrong answers on, the hint comes unasked.
const TRIES_BEFORE_A_HINT: usize = 2;

pub fn teach(session: &mut Session, prompt: &mut Prompt) -> Result<(), Diagnostic> {
    say(prompt, vec![prose(WELCOME)]);
    for (lesson, number) in LESSONS.iter().zip(1..) {
        let mut blocks = vec![Block::heading(format!("{number} of {}: {}", LESSONS.len(), lesson.title))];
        blocks.extend(lesson.text.lines().map(prose));
        blocks.extend((!lesson.given.is_empty()).then(|| Block::Code(lesson.given.into())));
        blocks.extend([prose(""), prose(lesson.task)]);
        say(prompt, vec![prose("")]);
        say(prompt, blocks);
        if !set(lesson, session, prompt)? {
            say(prompt, vec![prose("You have left the tutorial.")]);
            return Ok(());
        }
    }
    say(prompt, vec![prose(""), prose(FAREWELL)]);
    Ok(())
}

/// Takes answers until one is right. False where the user leaves instead.
fn set(lesson: &Lesson, session: &mut Session, prompt: &mut Prompt) -> Result<bool, Diagnostic> {
    quietly(session, ":reset");
    let mut wrong = 0;
    loop {
        // Whatever the last try redefined, the lesson's own names stand.
        quietly(session, lesson.given);
        let Some(text) = prompt.read(session, "tutorial> ")? else { return Ok(false) };
        match text.trim().trim_start_matches(':').trim_end_matches(';').to_lowercase().as_str() {
            "quit" | "q" | "exit" => return Ok(false),
            "hint" | "?" => say(prompt, vec![prose(lesson.hint)]),
            "help" => say(prompt, vec![prose(WELCOME), prose(lesson.task)]),
            "skip" => {
                say(prompt, vec![prose("One answer is"), Block::Code(lesson.answer.into())]);
                let goes_on = prompt.enter(session, lesson.answer).is_continue();
                say(prompt, vec![prose(lesson.moral)]);
                return Ok(goes_on);
            }
            _ => {
                let earlier = session.log().len();
                if prompt.enter(session, &text).is_break() {
                    return Ok(false);
                }
                // An error has said what is wrong, and `:help` or `:list` is no attempt.
                let Some(answer) = session.log().iter().skip(earlier).rev().find_map(Answer::of) else {
                    continue;
                };
                quietly(session, lesson.given);
                let Verdict::Wrong(why) = judge::judge(&answer, lesson, session) else {
                    say(prompt, vec![prose(&format!("Right. {}", lesson.moral))]);
                    return Ok(true);
                };
                wrong += 1;
                say(prompt, vec![prose(&format!("Not yet. {why}"))]);
                if wrong >= TRIES_BEFORE_A_HINT {
                    say(prompt, vec![prose(&format!("{} Or type `skip`.", lesson.hint))]);
                }
            }
        }
    }
}

fn say(prompt: &mut Prompt, blocks: Vec<Block>) {
    // If nobody is listening, the next answer that is run finds out.
    let _ = prompt.console.show(&Outcome::Message(blocks));
}

/// Text with `something to type` in back quotes.
fn prose(text: &str) -> Block {
    let piece = |(i, part): (usize, &str)| {
        if i % 2 == 0 { Piece::Text(part.into()) } else { Piece::Code(part.into()) }
    };
    Block::Prose(text.split('`').enumerate().map(piece).collect())
}
