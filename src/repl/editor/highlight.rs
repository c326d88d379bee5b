//! Colours input by its tokens.

use anstyle::AnsiColor;

use super::typed::{Token, statements};
use crate::eval::Scope;
use crate::render::Style;
use crate::syntax::{Lexeme, Vocabulary};

pub fn highlight(text: &str, cursor: Option<usize>, scope: &Scope) -> String {
    let (mut out, mut done) = (String::new(), 0);
    // Between tokens there are only comments, semicolons and spaces.
    let gap = |gap: &str| if gap.trim().is_empty() { gap.into() } else { painted(Style::Faint.ansi(), gap) };
    for tokens in statements(text, scope) {
        let mut styles: Vec<_> =
            tokens.iter().map(|(lexeme, span)| style(*lexeme, &text[span.range()], scope)).collect();
        mark_brackets(&tokens, cursor, &mut styles);
        for ((_, span), style) in tokens.iter().zip(styles) {
            out += &gap(&text[done..span.start]);
            out += &painted(style, &text[span.range()]);
            done = span.end;
        }
    }
    out + &gap(&text[done..])
}

pub fn painted(style: anstyle::Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

fn style(lexeme: Lexeme, word: &str, scope: &Scope) -> anstyle::Style {
    let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
    match lexeme {
        Lexeme::Command => Style::Code.ansi().bold(),
        Lexeme::Name if is("print") || is("values") => Style::Code.ansi().bold(),
        Lexeme::Delta => Style::Marked.ansi(),
        Lexeme::Name if is("delta") => Style::Marked.ansi(),
        Lexeme::Name if scope.is_defined(word) => Style::Strong.ansi(),
        Lexeme::Name if scope.function(word).is_some() => Style::Rule.ansi(),
        Lexeme::Int | Lexeme::Superscript => AnsiColor::Yellow.on_default(),
        Lexeme::Text => Style::Code.ansi(),
        Lexeme::Stray => AnsiColor::Red.on_default(),
        _ => Style::Plain.ansi(),
    }
}

/// Marks the pair at the cursor, and each bracket that closes nothing or the wrong kind.
fn mark_brackets(tokens: &[Token], cursor: Option<usize>, styles: &mut [anstyle::Style]) {
    let (mut open, mut at_cursor) = (Vec::new(), None);
    let touches = |i: usize| cursor.is_some_and(|at| at == tokens[i].1.start || at == tokens[i].1.end);
    for (i, (lexeme, _)) in tokens.iter().enumerate() {
        match lexeme {
            Lexeme::Open => open.push((i, Lexeme::Close)),
            Lexeme::OpenBrace => open.push((i, Lexeme::CloseBrace)),
            Lexeme::Close | Lexeme::CloseBrace => match open.pop().filter(|(_, closer)| closer == lexeme) {
                Some((opener, _)) if touches(opener) || touches(i) => {
                    at_cursor = at_cursor.or(Some([opener, i]))
                }
                Some(_) => {}
                None => styles[i] = Style::Error.ansi(),
            },
            _ => {}
        }
    }
    at_cursor.into_iter().flatten().for_each(|i| styles[i] = Style::Rule.ansi().bold().underline());
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::{complete::complete, hint::hint};
    use super::*;
    use crate::algebra::testing::seeded;

    #[test]
    fn the_bracket_at_the_cursor_shows_its_partner() {
        let pair = |bracket| painted(Style::Rule.ansi().bold().underline(), bracket);
        let stray = painted(Style::Error.ansi(), "}");
        let shown = highlight("(a (b) c) }", Some(9), &Scope::default());
        assert_eq!(shown, format!("{}a (b) c{} {stray}", pair("("), pair(")")));
    }

    proptest! {
        #![proptest_config(seeded(500))]
        #[test]
        fn any_text_keeps_its_letters(text in r#"(:load |:help |:trace |Not|to|[ δσa1(){}`"“\\/*#;:,=\n\u{2028}]){0,12}"#) {
            let scope = Scope::default();
            let shown = highlight(&text, Some(text.len()), &scope);
            assert_eq!(anstream::adapter::strip_str(&shown).to_string(), text);
            assert!(text.is_char_boundary(complete(&text, &scope).0));
            assert!(hint(&text, &scope).is_none_or(|hint| !hint.contains('\n')));
        }
    }
}
