//! What HTML, LaTeX and Markdown share: formulas as glyphs, drawings of graphs, and tables fitted to a page.

pub mod columns;
mod drawing;
mod escape;
mod glyphs;
mod output;
mod placement;
mod plane;
mod runs;

pub use drawing::{Atlas, DOT_RADIUS, Drawing, bend};
pub use escape::{escape_markup, legible};
pub use glyphs::{Glyph, Setting, Symbol, subscripted};
pub use output::Output;
pub use placement::{Point, curves, place, scaled};
pub use plane::Plane;
pub use runs::{Level, write_runs};
