//! Typeset output inside another program's page, which has no style sheet of ekd's.

use super::page::STYLE;
use crate::render::typeset::escape_markup;

/// The colours are mixed from those of the text around, so that they suit a light page and a dark one.
const SETTING: &str = "\
--ink: currentColor; --paper: var(--jp-layout-color0, Canvas);
--muted: color-mix(in srgb, currentColor 70%, transparent); --line: color-mix(in srgb, currentColor 25%, transparent);
--wash: color-mix(in srgb, currentColor 5%, transparent); --accent: color-mix(in srgb, currentColor 30%, #2f6fd0);
--mark: color-mix(in srgb, currentColor 20%, #d42a80); --mark-wash: #d42a801a;
--wrong: color-mix(in srgb, currentColor 15%, #e0352b); --doubt: color-mix(in srgb, currentColor 20%, #b87a00);
max-width: 46rem; font: 16px/1.5 Charter, Cambria, Georgia, serif; overflow-wrap: anywhere;
table { table-layout: auto; margin: 0; font-size: inherit; }
tbody tr:nth-child(n) { background: none; }
svg { max-width: none; }
& > div { display: block !important; }
& > pre { display: none; }
";

/// Wraps HTML from ekd with the rules that it needs, which reach nothing outside it.
///
/// A host that does not trust it takes out the rules, and runs formulas together so that k² reads as k2. So only the
/// rules bring the HTML into view, and without them `text` shows in its place.
///
/// MathJax is told to leave it alone, since dollar signs in it are users' text.
pub fn embedded(html: &str, text: &str) -> String {
    let rules = STYLE.split_inclusive("}\n").take_while(|rule| !rule.starts_with("@media"));
    let needed: String = rules.filter(|rule| may_apply(rule, html)).collect();
    // The doubled class outweighs the host's own rules for tables and paragraphs.
    format!(
        "<style>.ekd.ekd {{\n{SETTING}{needed}}}</style><div class=\"ekd tex2jax_ignore mathjax_ignore\">\
         <pre>{}</pre><div style=\"display: none\">{html}</div></div>",
        escape_markup(text)
    )
}

/// Tells whether a rule is for elements within a page, and names no class or one that may be in the HTML.
fn may_apply(rule: &str, html: &str) -> bool {
    let selectors = rule.split('{').next().unwrap_or_default();
    if ["@page", ":root", "body"].contains(&selectors.trim()) {
        return false;
    }
    let is_needed = |selector: &str| {
        let class =
            selector.split('.').nth(1).and_then(|rest| rest.split(|c: char| !c.is_alphabetic()).next());
        class.is_none_or(|class| html.contains(class))
    };
    selectors.split(":is(").next().unwrap_or_default().split(',').any(is_needed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rules_that_may_apply_come_along_and_all_lie_in_one_block() {
        let shown = embedded("<div class=\"step\">1</div>", "a < b");
        assert!(shown.contains("<pre>a &lt; b</pre><div style=\"display: none\">"));
        assert!(shown.contains(".definition, .step {") && shown.contains("\nmath {"));
        assert!(!shown.contains(".grid") && !shown.contains("\nbody {") && !shown.contains('@'));
        let style = embedded(STYLE, "").split("</style>").next().unwrap().to_owned();
        let mut depth = 0;
        for c in style.trim_end_matches('}').chars().skip_while(|&c| c != '{') {
            depth += i32::from(c == '{') - i32::from(c == '}');
            assert!(depth > 0);
        }
        assert_eq!(depth, 1);
    }
}
