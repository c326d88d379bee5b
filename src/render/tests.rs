//! Holds each rendering against its expression, by reading it back as a reader of the page would.

use proptest::prelude::*;

use super::latex::Dialect;
use super::typeset::{Output, Setting};
use super::{html, latex};
use crate::algebra::testing::{assert_same_function, expressions, seeded};
use crate::algebra::{Domain, Expr};
use crate::budget::Budget;
use crate::builtins::LIBRARY;
use crate::document::{Bare, Block, Derivation, Math, Outcome, Printer, Step};
use crate::lang::{Evaluator, Nowhere};
use crate::session::Session;
use crate::session::testing::run;
use crate::syntax::testing::math;
use crate::syntax::{Form, Source, Span, Syntax};

/// A sign with what stands below and above it, in ekd's notation.
fn scripted(base: &str, below: &str, above: &str) -> String {
    match (base, below, above) {
        (_, "", "") => base.into(),
        ("δ", _, _) => format!("δ({below},{above})"),
        ("σ", _, "") => format!("σ{below}"),
        (_, "", _) => format!("{base}^({above})"),
        _ => panic!("{base} has {below} below and {above} above"),
    }
}

/// Reads up to the brace that closes the group.
fn latex_group(rest: &mut &str) -> String {
    let mut read = String::new();
    while let Some(c) = rest.chars().next() {
        let letters = rest[1..].bytes().take_while(u8::is_ascii_alphabetic).count();
        let token = rest.split_at(if c == '\\' { 1 + letters.max(1) } else { 1 });
        *rest = token.1;
        let base = match token.0 {
            "}" => break,
            " " | "\\mathrm" | "\\mathit" => continue,
            "{" => latex_group(rest),
            "\\delta" => "δ".into(),
            "\\sigma" => "σ".into(),
            "\\," | "\\ " | "\\cdot" => "*".into(),
            "\\{" | "\\lbrace" => "{".into(),
            "\\}" | "\\rbrace" => "}".into(),
            "\\ldots" => "…".into(),
            plain if c != '\\' => plain.into(),
            command => panic!("{command} is not known"),
        };
        let [below, above] = ["_{", "^{"].map(|start| match rest.trim_start().strip_prefix(start) {
            Some(inside) => {
                *rest = inside;
                latex_group(rest)
            }
            None => String::new(),
        });
        read += &scripted(&base, &below, &above);
    }
    read
}

/// Reads the children of an element, up to the tag that closes it.
fn mathml_children(rest: &mut &str) -> Vec<String> {
    let mut children = Vec::new();
    while let Some((text, tag)) = rest.split_once('<') {
        let (tag, after) = tag.split_once('>').unwrap();
        *rest = after;
        children.extend((!text.is_empty()).then(|| text.replace('⋅', "*")));
        let name = tag.split(' ').next().unwrap();
        if name.starts_with('/') {
            break;
        }
        let inside = if name == "wbr" { Vec::new() } else { mathml_children(rest) };
        children.push(match (name, &inside[..]) {
            ("mspace", _) => "*".into(),
            ("msub", [base, below]) => scripted(base, below, ""),
            ("msup", [base, above]) => scripted(base, "", above),
            ("msubsup", [base, below, above]) => scripted(base, below, above),
            _ => inside.concat(),
        });
    }
    children
}

fn assert_means(text: &str, expr: &Expr) {
    let (mut session, budget) = (Session::default(), Budget::unlimited());
    assert!(!run(&mut session, &format!("E = {}", text.replace(",…,", ".."))).contains("error"), "{text}");
    let (source, span) = (Source::default(), Span::default());
    let name = Syntax { form: Form::Name("E".into()), span };
    let read = Evaluator::scoped(&LIBRARY, session.state(), &source, span, &budget, &mut Nowhere, |eval| {
        eval.expression(&name)
    });
    assert_same_function(&read.unwrap().expr(), expr, &Domain::up_to(3));
}

proptest! {
    #![proptest_config(seeded(300))]
    #[test]
    fn every_rendering_has_the_value_of_its_expression(expr in expressions(true)) {
        let budget = Budget::unlimited();
        let math = Printer { naming: &Bare, budget: &budget }.math(&expr).unwrap();
        assert_means(&math.text(), &expr);
        assert_means(&math.written(true).text, &expr);
        assert_means(&latex_group(&mut latex::formula(&math, &budget).unwrap().as_str()), &expr);
        let markdown = Output::of(&budget, |out| Dialect::Markdown.write(out, &math, Setting::default())).unwrap();
        assert_means(&latex_group(&mut markdown.as_str()), &expr);
        let page = html::outcome(&Outcome::Message(vec![Block::Math(math)]), &budget).unwrap();
        assert_means(&mathml_children(&mut page.as_str()).concat(), &expr);
    }
}

#[test]
fn a_contraction_keeps_its_slash() {
    let is_fraction = |text| latex::formula(&math(text), &Budget::unlimited()).unwrap().contains("frac");
    assert_eq!(["G / e", "G / uv", "P / k", "a / b"].map(is_fraction), [false, false, true, true]);
}

#[test]
fn a_sum_reaches_no_further_than_its_body() {
    let typeset = |text| latex::formula(&math(text), &Budget::unlimited()).unwrap();
    assert_eq!(typeset("SumOver(1 - δ a b, {a, b}, k)"), r"\sum\limits_{a,b=1}^{k}(1 - \delta_{a,b})");
    assert_eq!(typeset("SumOver(G, 3) (k - 1)"), r"(\sum\limits_{1}^{3}G)\,(k - 1)");
    assert_eq!(typeset("2 SumOver(G, σ1-σ6)^2"), r"2\,(\sum\limits_{\sigma_{1},\ldots ,\sigma_{6}}G)^{2}");
}

#[test]
fn vertices_keep_their_places_and_edges_keep_clear_of_them() {
    let atlas = super::typeset::Atlas::default();
    let [whole, part] = ["Chromatic(a-b-c-e-f)", "Chromatic(a-b-c-e-a)"].map(|text| match math(text) {
        Math::Chromatic(graph) => atlas.draw(&graph, true).unwrap(),
        other => panic!("{other} is no graph"),
    });
    let offset = |drawing: &super::typeset::Drawing, i: usize| {
        [0, 1].map(|axis| (100.0 * (drawing.dots[i].at[axis] - drawing.dots[0].at[axis])).round())
    };
    assert!((1..4).all(|i| offset(&whole, i) == offset(&part, i)));
    let [from, control, to] = part.strokes[3].points;
    assert!((control[1] - (from[1] + to[1]) / 2.0).abs() > 1.0, "e-a runs through b and c");
}

#[test]
fn a_graph_keeps_its_drawing_in_the_details_of_a_step() {
    let step = |after| Step::new(1, "rule", math(after));
    let mut details = Derivation::from(math("Chromatic(a-b-c-e)"));
    details.steps.extend([step("Chromatic(a-b-c)"), step("k")]);
    let mut whole = Derivation::from(math("Chromatic(a-b-c-e-a)"));
    whole.steps.push(step("Chromatic(a-b-c-e) - Chromatic(a-b-c-a)"));
    whole.steps.push(Step { number: 2, opened: Some(details), ..step("k") });
    whole.result = math("k");
    let page = html::outcome(&Outcome::Derivation(whole, Vec::new()), &Budget::unlimited()).unwrap();
    let drawings = |part: &str| -> Vec<String> {
        part.split("<svg").skip(1).map(|svg| svg.split("</svg>").next().unwrap().into()).collect()
    };
    let (above, within) = page.split_once("<details").unwrap();
    // By itself the path would be a straight line, and here it is three sides of the square.
    assert_eq!(drawings(within)[0], drawings(above)[1]);
    let alone = html::outcome(&Outcome::Value(math("Chromatic(a-b-c-e)").into()), &Budget::unlimited());
    assert_ne!(drawings(&alone.unwrap())[0], drawings(within)[0]);
}
