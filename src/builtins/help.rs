//! `:help`, made from the library and the rules, and the commands that only concern the prompt.

use crate::derive::Rule;
use crate::document::{Block, Outcome};
use crate::lang::{
    Chapter, Command, ErrorKind, Evaluator, InHandout, Invocation, Library, Request, Result, nearest,
};
use crate::syntax::ArgumentShape::{Expressions, Text};

pub const CHAPTER: Chapter = Chapter { title: "Help", commands: COMMANDS, functions: &[] };

const COMMANDS: &[Command] = &[
    Command {
        name: "help",
        usage: ":help TOPIC",
        about: "Explains a command, a function or a rule, with an example.",
        example: ":help Terms",
        shape: Text,
        options: &[],
        arity: 0..=1,
        in_handout: InHandout::Omitted,
        run: help,
    },
    Command {
        name: "tutorial",
        usage: ":tutorial",
        about: "Teaches the basics in ten minutes. It checks your answers, and leaves your own names alone.",
        example: ":tutorial",
        shape: Expressions,
        options: &[],
        arity: 0..=0,
        in_handout: InHandout::Omitted,
        run: tutorial,
    },
    Command {
        name: "more",
        usage: ":more all",
        about: "Goes on with output that was shortened. It shows the next part, or with all the whole rest.",
        example: "Expand(Distinct(σ1..σ7))\n:more",
        shape: Expressions,
        options: &[],
        arity: 0..=1,
        in_handout: InHandout::Omitted,
        run: more,
    },
    Command {
        name: "quit",
        usage: ":quit",
        about: "Leaves. So does Ctrl-D.",
        example: ":quit",
        shape: Expressions,
        options: &[],
        arity: 0..=0,
        in_handout: InHandout::Omitted,
        run: quit,
    },
];

#[derive(Clone, Copy)]
pub struct Topic {
    pub name: &'static str,
    pub usage: &'static str,
    pub about: &'static str,
    pub example: &'static str,
}

const LANGUAGE: &[Topic] = &[
    Topic {
        name: "delta",
        usage: "δ a b {1, 2}",
        about: "An extended Kronecker delta, or EKD, is 1 where its variables are all equal and their value is \
                in its set, and 0 elsewhere. The set is optional. Type δ as d or delta, or as \\delta and Tab.",
        example: "Expand(δ a b {1, 2} δ b c {2, 3})\nCount(1 - d a b, 3)",
    },
    Topic {
        name: "Values",
        usage: "Values Ada, Ben, Cho",
        about: "Says what the variables range over. Names are numbered from 1. One number n means 1..n, and \
                several numbers are a scale. Values k takes the declaration back.",
        example: "Values 1990, 1994, 1998\nCount(Before(a, b))",
    },
    Topic {
        name: "Symbols",
        usage: "Symbols v, w",
        about: "Makes each name a symbol like k. Coefficients are then polynomials in k and the symbols.",
        example: "Symbols v\nSumOver((1 + v δ a b) (1 + v δ b c))",
    },
    Topic {
        name: "Print",
        usage: "Print \"text\" E …",
        about: "Prints strings and expressions on one line, with a space between them.",
        example: "Print \"Ways:\" Count(Distinct(a, b), 3)",
    },
    Topic {
        name: "sets",
        usage: "{Ada, Ben}  {1..4, 7}  {}",
        about: "A set holds values. ∩ ∪ ∖, or & | \\, join sets from left to right. A named set goes last in a δ.",
        example: "Low = {1..3}\nExpand(δ a Low ∖ {2})",
    },
    Topic {
        name: "names",
        usage: "Name = E  // what it says",
        about: "Definitions are live: change one, and those that use it follow. P = P * Clue builds on the old \
                P. _ is the last result. Back quotes make any text a name.",
        example: "Clue = δ a {1}\nP = Clue δ b {2}\nClue = δ a {1, 3}\nCount(P, 3)",
    },
    Topic {
        name: "define",
        usage: "F(a, b) = E",
        about: "Your own function is worked out at each call, with the names as they are then. It may call itself. \
                An argument is a number, a variable, a list, a set or an expression.",
        example: "F(n) = Count(Cycle(n), 3)\nF(5)",
    },
    Topic {
        name: "indices",
        usage: "x[3]  x[i, j + 1]  σ[i]",
        about: "A name with indices is a variable, and σ[i] is σi. A solution whose variables are all x[i, j] is \
                shown as a grid.",
        example: "Solve(Product(i in 1..2: Distinct(x[i, 1], x[i, 2]) Distinct(x[1, i], x[2, i])), 2)",
    },
    Topic {
        name: "ranges",
        usage: "NAME in RANGE, …: E",
        about: "Sum, Product, List, Max, Table, Group, Graph and others run through ranges. A range is a..b, a \
                set, a list, Vertices(G), Edges(G) or Graphs(\"file\"). A condition may stand among them.",
        example: "Product(i in 1..3, j in 1..3, i < j: 1 - δ x[i] x[j])",
    },
    Topic {
        name: "comparisons",
        usage: "==  !=  <  <=  >  >=",
        about: "A comparison is 1 or 0, and may chain. In one, a variable stands for its value, and an undefined \
                name is a variable.",
        example: "Count(a + b + c == 6, 3)\nCount(a < b < c, 5)",
    },
    Topic {
        name: "arithmetic",
        usage: "A / B  n!",
        about: "Division of numbers or polynomials is exact. What does not divide is a fraction.",
        example: "10! / 8!\nChromatic(Cycle(4)) / (k (k - 1))",
    },
];

/// The topics that list other things.
const LISTS: [&str; 4] = ["commands", "functions", "rules", "keys"];

const KEYS: &[(&str, &str)] = &[
    ("Tab", "Completes a name, command, option or file."),
    ("\\delta Tab", "Types δ. Likewise \\sigma, \\cap, \\cup and \\setminus."),
    ("Enter", "Runs the input, or goes on to a new line if it is unfinished."),
    ("Enter ×3", "Runs unfinished input as it is, to show what is missing."),
    ("Alt-Enter", "Starts a new line."),
    ("Up, Down", "Move through the lines and the history."),
    ("Ctrl-R", "Searches the history."),
    ("Ctrl-A, Ctrl-E", "Go to the start and the end of the line."),
    ("Ctrl-W, Ctrl-U", "Delete back a word, and back to the start."),
    ("Ctrl-L", "Clears the screen."),
    ("Ctrl-C", "Drops the input, or stops the computation."),
    ("Ctrl-D", "Leaves."),
];

pub fn terminal_keys() -> Block {
    list(KEYS.iter().copied())
}

/// Every word that can follow `:help`.
pub fn topic_names<'a>(library: &Library) -> impl Iterator<Item = &'a str> + use<'a> {
    topics(library).map(|topic| topic.name).chain(LISTS).map(|name| name as &str)
}

/// Everything that `:help` explains with an example.
pub fn topics(library: &Library) -> impl Iterator<Item = Topic> + use<> {
    let commands = library.commands().map(|c| Topic {
        name: c.name,
        usage: c.usage,
        about: c.about,
        example: c.example,
    });
    let functions = library.functions().map(|f| Topic {
        name: f.name,
        usage: f.usage,
        about: f.about,
        example: f.example,
    });
    let rules = Rule::ALL.iter().map(|r| Topic {
        name: r.name(),
        usage: r.name(),
        about: r.about(),
        example: r.example(),
    });
    commands.chain(functions).chain(LANGUAGE.iter().copied()).chain(rules)
}

fn help(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    let asked = invocation.text().unwrap_or_default();
    let name = asked.trim_end_matches([';', '(', ')', ' ']).trim_start_matches(':');
    let blocks = match name.to_lowercase().as_str() {
        "" | "commands" => overview(eval.library),
        "functions" => functions(eval.library),
        "keys" | "prompt" => vec![terminal_keys()],
        "rules" => vec![summary(Rule::ALL.iter().map(|rule| (rule.name(), rule.about())))],
        lower => {
            let wanted = match lower {
                "δ" | "d" | "ekd" => "delta",
                "function" | "def" => "define",
                "in" | "for" | "range" | "loops" | "binders" => "ranges",
                "==" | "!=" | "<" | "<=" | ">" | ">=" => "comparisons",
                "/" | "!" => "arithmetic",
                _ => name,
            };
            let fits = |topic: &Topic| topic.usage.starts_with(':') || !asked.starts_with(':');
            topics(eval.library)
                .filter(|topic| topic.name.eq_ignore_ascii_case(wanted) && fits(topic))
                .flat_map(explained)
                .collect()
        }
    };
    if blocks.is_empty() {
        let known = nearest(name, topic_names(eval.library));
        return Err(ErrorKind::NoSuchTopic(name.into(), known).at(invocation.arguments[0].span));
    }
    eval.say(Outcome::Message(blocks));
    Ok(())
}

fn explained(topic: Topic) -> [Block; 3] {
    [
        Block::heading(topic.usage),
        Block::text(format!("{} For example:", topic.about)),
        Block::Code(topic.example.into()),
    ]
}

fn overview(library: &Library) -> Vec<Block> {
    let mut blocks = vec![
        Block::text(
            "δ a b, or d a b, is 1 where a equals b and 0 elsewhere. Type an expression to see its value, or give it a name. \
             This counts a triangle's colourings:",
        ),
        Block::Code("Triangle = (1 - d a b) (1 - d b c) (1 - d a c)\nSumOver(Triangle)".into()),
        Block::text("If you are new here, try :tutorial. Below, E is an expression and P a puzzle."),
    ];
    for chapter in library.0.iter().filter(|chapter| !chapter.commands.is_empty()) {
        let brief = |usage: &'static str| usage.split(',').next().unwrap_or(usage);
        blocks.push(Block::heading(chapter.title));
        blocks.push(summary(chapter.commands.iter().map(|command| (brief(command.usage), command.about))));
    }
    let more = LISTS[1..].iter().copied().chain(LANGUAGE.iter().map(|topic| topic.name));
    blocks.push(Block::heading("Other topics for :help"));
    blocks.push(Block::text(more.collect::<Vec<_>>().join(", ")));
    blocks
}

fn functions(library: &Library) -> Vec<Block> {
    // Two spaces part the forms of a call.
    let first_form = |usage: &'static str| usage.split("  ").next().unwrap_or(usage);
    let listed = |chapter: &Chapter| {
        [
            Block::heading(chapter.title),
            summary(chapter.functions.iter().map(|function| (first_form(function.usage), function.about))),
        ]
    };
    library.0.iter().filter(|chapter| !chapter.functions.is_empty()).flat_map(listed).collect()
}

/// Each thing with the first sentence about it.
fn summary(things: impl Iterator<Item = (&'static str, &'static str)>) -> Block {
    let first_sentence = |about: &'static str| about.split_inclusive(". ").next().unwrap_or(about).trim_end();
    list(things.map(|(usage, about)| (usage, first_sentence(about))))
}

fn list(things: impl Iterator<Item = (&'static str, &'static str)>) -> Block {
    Block::list(things.map(|(thing, about)| vec![thing, about]))
}

fn more(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    let all = match invocation.arguments.first() {
        None => false,
        Some(word) if eval.text(word.span).eq_ignore_ascii_case("all") => true,
        Some(other) => {
            let usage = invocation.command.usage;
            return Err(
                ErrorKind::Usage { problem: "only the word all can follow :more", usage }.at(other.span)
            );
        }
    };
    eval.done.request = Some((Request::More { all }, eval.span));
    Ok(())
}

fn tutorial(eval: &mut Evaluator, _: &Invocation) -> Result<()> {
    eval.done.request = Some((Request::Tutorial, eval.span));
    Ok(())
}

fn quit(eval: &mut Evaluator, _: &Invocation) -> Result<()> {
    eval.done.request = Some((Request::Quit, eval.span));
    Ok(())
}
