//! Exercises at the prompt, and the tutorial, which is a lesson that waits for nothing else.

use super::conversation::Prompt;
use crate::document::{Diagnostic, Exercise, Outcome};
use crate::session::{Attempt, Host, Ruling, Scene, Script, Session};

/// Takes replies until the exercise is over. `None` where the input ends first.
///
/// `names` makes a session with the names as they are at the exercise.
pub fn ask(
    exercise: &Exercise,
    names: impl Fn() -> Session,
    label: &str,
    prompt: &mut Prompt,
) -> Result<Option<Ruling>, Diagnostic> {
    let (mut attempt, mut session) = (Attempt::new(exercise.clone()), names());
    while let Some(text) = prompt.read(&mut session, label)? {
        let response = attempt.reply(&text, &session);
        let flow = match response.ruling {
            Ruling::Command => prompt.enter(&mut names(), &text),
            _ => prompt.show_response(&response.outcomes),
        };
        match response.ruling {
            _ if flow.is_break() => return Ok(Some(Ruling::Quit)),
            Ruling::Wrong | Ruling::Open | Ruling::Command => {}
            ended => return Ok(Some(ended)),
        }
    }
    Ok(None)
}

pub fn teach(session: &mut Session, prompt: &mut Prompt) -> Result<(), Diagnostic> {
    let (blank, mut past) = (session.blank(), Vec::<Scene>::new());
    for scene in session.scenes(Script::tutorial()) {
        // If nobody is listening, the next reply finds out.
        let gap = (scene.is_heading() && !past.is_empty()).then(|| Outcome::message(""));
        let _ = gap
            .iter()
            .chain(&scene.echo())
            .chain(&scene.outcomes)
            .try_for_each(|shown| prompt.console.show(shown));
        if let Some(exercise) = scene.exercise()
            && let None | Some(Ruling::Quit) = ask(exercise, || blank.after(&past), "tutorial> ", prompt)?
        {
            let _ = prompt.console.show(&Outcome::message("You have left the tutorial."));
            break;
        }
        past.push(scene);
    }
    Ok(())
}
