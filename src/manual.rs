//! Holds the manual to the program. With `UPDATE_MANUAL` set, it rewrites what has gone stale instead.
//!
//! A block marked `ekd` is a script that must run. A block that starts with `ekd> ` is a transcript.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::builtins::{LIBRARY, topics};
use crate::derive::Rule;
use crate::document::Outcome;
use crate::render::Screen;
use crate::session::{Host, Script, Session};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const COMMANDS_PAGE: &str = "docs/reference/commands.md";
const RULES_PAGE: &str = "docs/reference/rules.md";
const GENERATED: [&str; 2] = [COMMANDS_PAGE, RULES_PAGE];

/// A prompt in a scratch folder that holds the shipped sessions and themes.
struct ScratchPrompt {
    session: Session,
    folder: tempfile::TempDir,
}

#[derive(Default)]
struct Terminal {
    shown: String,
    complaints: usize,
}

impl Host for Terminal {
    fn show(&mut self, outcome: &Outcome) -> ControlFlow<()> {
        let screen = Screen { wraps_values: true, ..Screen::PIPE };
        self.shown += &screen.text(screen.lines(outcome));
        self.complaints += usize::from(matches!(outcome, Outcome::Error(_) | Outcome::Warning(_)));
        ControlFlow::Continue(())
    }

    fn is_interactive(&self) -> bool {
        true
    }
}

impl ScratchPrompt {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        for shipped in ["sessions", "sessions/class", "themes"] {
            fs::create_dir(folder.path().join(shipped)).unwrap();
            for file in files_in(shipped) {
                fs::copy(&file, folder.path().join(shipped).join(file.file_name().unwrap())).unwrap();
            }
        }
        Self { session: crate::system::disk::session(), folder }
    }

    fn enter(&mut self, text: &str) -> Terminal {
        let mut terminal = Terminal::default();
        self.session.run(&mut Script::text(text).in_folder(self.folder.path()), &mut terminal);
        terminal.shown = terminal.shown.replace(&format!("{}/", self.folder.path().display()), "");
        terminal
    }
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(Path::new(ROOT).join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
}

/// Returns the pages of the manual, each of which lies in a folder of `docs/`.
fn chapters() -> Vec<PathBuf> {
    let folders = ["docs/start", "docs/guides", "docs/reference", "docs/internals"];
    folders.into_iter().flat_map(files_in).filter(|file| is_markdown(file)).collect()
}

/// Returns the manual, and the other pages that a reader of the repository meets.
fn pages() -> Vec<PathBuf> {
    let others = ["README.md", "CHANGELOG.md", "sessions/README.md"].map(|page| Path::new(ROOT).join(page));
    chapters().into_iter().chain(others).collect()
}

fn is_markdown(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "md")
}

fn read(page: &Path) -> String {
    fs::read_to_string(page).unwrap().replace("\r\n", "\n")
}

/// Returns where the links and images of a page lead, other than to the web.
fn relative_links(markdown: &str) -> Vec<String> {
    let targets = Parser::new_ext(markdown, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url.to_string()),
        _ => None,
    });
    targets.filter(|target| !target.contains("://")).collect()
}

/// Returns the anchor that GitHub gives to each heading of a page.
fn anchors(markdown: &str) -> Vec<String> {
    let mut anchors = Vec::new();
    let mut heading = String::new();
    for event in Parser::new(markdown) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading += &text,
            Event::End(TagEnd::Heading(_)) => {
                heading.retain(|sign| sign.is_alphanumeric() || " -_".contains(sign));
                anchors.push(heading.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

fn resolves(page: &Path, link: &str) -> bool {
    let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if path.is_empty() { page.to_owned() } else { page.with_file_name(path) };
    target.exists() && (anchor.is_empty() || anchors(&read(&target)).iter().any(|known| known == anchor))
}

fn assert_runs(script: &str) {
    let terminal = ScratchPrompt::new().enter(script);
    assert_eq!(terminal.complaints, 0, "{script}\n{}", terminal.shown);
}

fn assert_current(page: &Path, wanted: &str) {
    if std::env::var_os("UPDATE_MANUAL").is_some() {
        fs::write(page, wanted).unwrap();
    }
    let found = read(page);
    let stale = found.lines().zip(wanted.lines()).find(|(found, wanted)| found != wanted);
    assert!(found == wanted, "{} is stale at {stale:#?}", page.display());
}

#[test]
fn pages_show_what_the_program_does() {
    for page in pages().into_iter().filter(|page| !GENERATED.iter().any(|path| page.ends_with(path))) {
        let text = read(&page);
        let mut parts: Vec<String> = text.split("```").map(String::from).collect();
        for block in parts.iter_mut().skip(1).step_by(2) {
            if let Some(script) = block.strip_prefix("ekd\n") {
                assert_runs(script);
            } else if block.starts_with("text\nekd> ") {
                let mut prompt = ScratchPrompt::new();
                let inputs = block.lines().filter_map(|line| line.strip_prefix("ekd> "));
                let exchanges: String =
                    inputs.map(|input| format!("ekd> {input}\n{}", prompt.enter(input).shown)).collect();
                *block = format!("text\n{exchanges}");
            }
        }
        assert_current(&page, &parts.join("```"));
    }
}

#[test]
fn every_example_in_help_runs() {
    for topic in topics(&LIBRARY) {
        assert_runs(topic.example);
        assert!(
            ScratchPrompt::new().enter(&format!(":help {}", topic.name)).shown.contains("example:"),
            "{}",
            topic.name
        );
    }
}

#[test]
fn the_reference_is_made_from_the_tables() {
    let entry = |usage: &str, about: &str, example: &str| {
        format!("\n### `{usage}`\n\n{about}\n\n```ekd\n{example}\n```\n")
    };
    let mut page = String::from(
        "# Commands and functions\n\n`:help NAME` shows any of these at the prompt. A command's options follow \
         its arguments as `name = value`, and may be\nleft out. So may [`vars` and `k`](language.md#values).\n",
    );
    for chapter in LIBRARY.0 {
        page += &format!("\n## {}\n", chapter.title);
        for command in chapter.commands {
            page += &entry(command.usage, command.about, command.example);
        }
        for function in chapter.functions {
            page += &entry(function.usage, function.about, function.example);
        }
    }
    assert_current(&Path::new(ROOT).join(COMMANDS_PAGE), &page);
}

#[test]
fn the_table_of_rules_is_made_from_the_rules() {
    let mut page = String::from(
        "# Rules\n\nEach step of a [derivation](../guides/derivations.md) names one of these. `:help RULE` shows \
         its row.\n\n| rule | what it does | example |\n| --- | --- | --- |\n",
    );
    for rule in Rule::ALL {
        page += &format!("| {} | {} | `{}` |\n", rule.name(), rule.about(), rule.example());
    }
    assert_current(&Path::new(ROOT).join(RULES_PAGE), &page);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in relative_links(&read(&page)) {
            if !resolves(&page, &link) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_lists_every_page() {
    let listed = relative_links(&read(&Path::new(ROOT).join("README.md")));
    for page in chapters() {
        assert!(listed.iter().any(|link| page.ends_with(link)), "{} is not listed", page.display());
    }
}
