//! Formulas as MathML, with their graphs as SVG.

use crate::budget::Stop;
use crate::document::Math;
use crate::render::typeset::{
    DOT_RADIUS, Drawing, Glyph, Level, Output, Setting, Symbol, escape_markup as escape, write_runs,
};

/// How far above the baseline a minus sign stands, in ems. A drawing is centred on it.
const AXIS_HEIGHT: f64 = 0.25;

/// Browsers break no line inside `<math>`, so each phrase is one of its own.
pub fn formula(out: &mut Output, math: &Math, setting: Setting) -> Result<(), Stop> {
    let mut between = "";
    setting.phrases(math, |phrase| {
        out.put(format!(
            "{}<math>{}</math>",
            std::mem::replace(&mut between, "<wbr>"),
            row(phrase, Level::Line)
        ))
    })
}

/// Draws a square root by hand. Where the font has no radical, a browser draws `<msqrt>` with no sign at all.
pub fn radical(radicand: &str) -> String {
    let sign = "<mo class=\"radical\" stretchy=\"false\" lspace=\"0\" rspace=\"0\">√</mo>";
    format!("{sign}<mrow class=\"radicand\">{radicand}</mrow>")
}

fn row(glyphs: &[Glyph], level: Level) -> String {
    let strut = "<mspace height=\"1em\" depth=\".36em\"></mspace>";
    write_runs(glyphs, level, strut, glyph, |run| format!("<mrow class=\"mark\">{run}</mrow>"))
}

fn glyph(glyph: &Glyph) -> String {
    let base = match &glyph.symbol {
        Symbol::Number(digits) => format!("<mn>{}</mn>", escape(digits)),
        Symbol::Name(name) if name.chars().count() == 1 => format!("<mi>{}</mi>", escape(name)),
        Symbol::Name(name) => format!("<mi class=\"name\">{}</mi>", escape(name)),
        Symbol::Function(name) => format!("<mi>{}</mi>", escape(name)),
        Symbol::Text(text) => format!("<mtext>{}</mtext>", escape(text)),
        Symbol::Infix(sign) => {
            format!("<mo lspace=\".22em\" rspace=\".22em\">{}</mo>", escape(&sign.to_string()))
        }
        Symbol::Sign(',') => "<mo lspace=\"0\" rspace=\".2em\">,</mo>".into(),
        Symbol::Sign(sign) => format!("<mo stretchy=\"false\" lspace=\"0\" rspace=\"0\">{sign}</mo>"),
        Symbol::Tall(sign) => {
            format!("<mo class=\"tall\" stretchy=\"false\" lspace=\".1em\" rspace=\".1em\">{sign}</mo>")
        }
        Symbol::Gap => "<mspace width=\".2em\"></mspace>".into(),
        Symbol::Large(sign) => {
            format!("<mo class=\"sum\" movablelimits=\"false\" lspace=\"0\" rspace=\".15em\">{sign}</mo>")
        }
        Symbol::Fraction(rows) => {
            let [above, below] = rows.each_ref().map(|glyphs| row(glyphs, glyph.level_of_scripts()));
            format!("<mfrac displaystyle=\"true\"><mrow>{above}</mrow><mrow>{below}</mrow></mfrac>")
        }
        Symbol::Root(glyphs) => format!("<mrow>{}</mrow>", radical(&row(glyphs, glyph.level_of_scripts()))),
        Symbol::Drawing(drawing) => {
            let (above, below) = (drawing.size[1] / 2.0 + AXIS_HEIGHT, drawing.size[1] / 2.0 - AXIS_HEIGHT);
            format!(
                "<mpadded height=\"{above:.2}em\" depth=\"{below:.2}em\" voffset=\"-{below:.2}em\"><mtext>{}</mtext></mpadded>",
                svg(drawing)
            )
        }
    };
    let [below, above] = [&glyph.below, &glyph.above].map(|script| row(script, glyph.level_of_scripts()));
    let [under, over, both] = match glyph.symbol {
        Symbol::Large(_) => ["munder", "mover", "munderover"],
        _ => ["msub", "msup", "msubsup"],
    };
    match (below.is_empty(), above.is_empty()) {
        (true, true) => base,
        (false, true) => format!("<{under}>{base}<mrow>{below}</mrow></{under}>"),
        (true, false) => format!("<{over}>{base}<mrow>{above}</mrow></{over}>"),
        (false, false) => format!("<{both}>{base}<mrow>{below}</mrow><mrow>{above}</mrow></{both}>"),
    }
}

/// The page's style gives the colours. A unit is a hundredth of an em.
fn svg(drawing: &Drawing) -> String {
    let unit = |length: f64| (100.0 * length).round() as i64;
    let class = |is_marked| if is_marked { " class=\"chosen\"" } else { "" };
    let [width, height] = drawing.size;
    let mut svg = format!(
        "<svg class=\"graph\" role=\"img\" aria-label=\"the chromatic polynomial of the graph {}\" \
         viewBox=\"0 0 {} {}\" style=\"width: {width:.2}em; height: {height:.2}em\">",
        escape(&drawing.description),
        unit(width),
        unit(height)
    );
    for stroke in &drawing.strokes {
        let [from, control, to] = stroke.points.map(|[x, y]| format!("{} {}", unit(x), unit(y)));
        svg += &format!("<path{} d=\"M{from}Q{control} {to}\"/>", class(stroke.is_marked));
    }
    for dot in &drawing.dots {
        let ([x, y], across, radius) = (dot.at.map(unit), unit(dot.half_width), unit(DOT_RADIUS));
        svg += &format!(
            "<rect{} x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"{radius}\"/><text x=\"{x}\" y=\"{y}\" dy=\".3em\">{}</text>",
            class(dot.is_marked),
            x - across,
            y - radius,
            2 * across,
            2 * radius,
            escape(&dot.label)
        );
    }
    svg + "</svg>"
}
