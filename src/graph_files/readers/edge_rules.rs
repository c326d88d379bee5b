//! The rules that an edge list or CSV must keep, unless its format is named. Any two words make an edge, so
//! without them a file of another kind would give a wrong graph. `docs/reference/graph-files.md` states each one.

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::counts::Tally;
use super::style::Style;
use super::table::Table;
use super::text::{is_name, is_number, is_sign, lines, open_brackets, opens_attributes, value};
use crate::graph_files::builder::{Builder, number};
use crate::graph_files::error::{Doubt, Result};

/// What tools write for an empty cell.
const BLANKS: [&str; 10] = ["NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", "<NA>"];

/// What the rows around a table's data are called.
const CAPTIONS: [&str; 12] = [
    "total",
    "totals",
    "subtotal",
    "grand total",
    "sum",
    "count",
    "average",
    "end",
    "eof",
    "nodes",
    "vertices",
    "edges",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Header {
    /// It has `source` and `target`, or `from` and `to`.
    Named,
    Unnamed,
    Absent,
}

/// Where the edges are in a table.
pub struct Layout {
    pub header: Header,
    pub first_row: usize,
    /// The columns of an edge's ends.
    pub ends: [usize; 2],
    /// How many columns the header or the ends account for.
    pub width: usize,
}

impl Layout {
    /// Returns the layout of the rows below the header at `index`.
    pub fn below(header: Header, index: usize, ends: [usize; 2], table: &Table) -> Self {
        let width = table.filled(&table.rows[index]).last().map_or(0, |last| last + 1);
        Self { header, first_row: index + 1, ends, width }
    }
}

/// An edge or a lone vertex.
pub struct Row {
    /// Its place in the table.
    pub index: usize,
    pub line: usize,
    /// The places of its vertices in the graph.
    pub ends: [Option<usize>; 2],
}

impl Row {
    pub fn is_edge(&self) -> bool {
        self.ends.iter().all(Option::is_some)
    }

    fn vertices(&self) -> impl Iterator<Item = usize> + Clone {
        self.ends.into_iter().flatten()
    }
}

struct Rules<'a> {
    text: &'a str,
    table: &'a Table,
    layout: &'a Layout,
    rows: &'a [Row],
    graph: &'a Builder<'a>,
    /// How many rows have each vertex.
    uses: Vec<usize>,
    /// How many edges start at each vertex.
    starts: Vec<usize>,
    styles: Vec<Style>,
}

/// What a row may be instead, and its line.
type Breach = Option<(Doubt, usize)>;

/// Refuses the file at the first rule that it breaks.
pub fn check(text: &str, table: &Table, layout: &Layout, rows: &[Row], graph: &Builder) -> Result<()> {
    let mut uses = vec![0; graph.order()];
    let mut starts = vec![0; graph.order()];
    for row in rows {
        let [a, b] = row.ends;
        for vertex in [a, b.filter(|_| a != b)].into_iter().flatten() {
            uses[vertex] += 1;
        }
        if let [Some(a), Some(_)] = row.ends {
            starts[a] += 1;
        }
    }
    let styles = (0..graph.order()).map(|vertex| Style::of(graph.name(vertex))).collect();
    let rules = Rules { text, table, layout, rows, graph, uses, starts, styles };
    for rule in [
        Rules::comments,
        Rules::matrix,
        Rules::some_edge,
        Rules::names,
        Rules::counts,
        Rules::further_fields,
        Rules::row_numbers,
        Rules::lists,
        Rules::lone_vertices,
        Rules::captions,
        Rules::strays,
        Rules::words_among_numbers,
        Rules::titles,
        Rules::spellings,
    ] {
        graph.budget.spend(rows.len())?;
        if let Some((doubt, line)) = rule(&rules) {
            return graph.doubt(doubt, line);
        }
    }
    Ok(())
}

impl<'a> Rules<'a> {
    fn edges(&self) -> impl Iterator<Item = &'a Row> + Clone {
        self.rows.iter().filter(|row| row.is_edge())
    }

    /// Returns the fields of a row that are filled, from a column on and short of NetworkX's attributes.
    fn fields_from(&self, row: &Row, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        let fields = self.table.fields(&self.table.rows[row.index]).skip(column);
        fields.filter(|field| !field.is_empty()).take_while(|field| !opens_attributes(field))
    }

    /// Returns the fields after the ends, other than those that a named header explains.
    fn further(&self, row: &Row) -> impl Iterator<Item = &'a str> + Clone {
        let is_named = self.layout.header == Header::Named;
        self.fields_from(row, if is_named { self.layout.width } else { self.layout.ends[1] + 1 })
    }

    fn is_numbered(&self, vertex: usize) -> bool {
        self.styles[vertex] == Style::WHOLE_NUMBER
    }

    /// Tells whether no other row has a vertex of this one.
    fn stands_apart(&self, row: &Row) -> bool {
        row.vertices().all(|vertex| self.uses[vertex] == 1)
    }

    /// Finds the first vertex that has a fault.
    fn vertex_with(&self, fault: impl Fn(usize, &str) -> Option<Doubt>) -> Breach {
        let mut vertices = 0..self.graph.order();
        vertices.find_map(|vertex| Some((fault(vertex, self.graph.name(vertex))?, self.graph.line(vertex))))
    }

    /// No comment changes what the rows mean, as in KONECT's bipartite graphs, Matrix Market and LGL, or
    /// counts more vertices than they have, as SNAP's may.
    fn comments(&self) -> Breach {
        let mut lines = lines(self.text).peekable();
        while let Some((row, line)) = lines.next() {
            if row.strip_prefix('%').is_some_and(|comment| comment.split_whitespace().next() == Some("bip")) {
                return Some((Doubt::TwoNumberings, line));
            }
            let declared =
                row.strip_prefix("# Nodes:").and_then(|rest| rest.split_whitespace().next()?.parse().ok());
            if declared.is_some_and(|order: usize| order > self.graph.order()) {
                return Some((Doubt::MoreVertices, line));
            }
            let next = lines.peek().map_or("#", |(next, _)| next);
            let heads_its_neighbours = row.strip_prefix("# ").is_some_and(|name| {
                self.graph.has(name)
                    && !next.starts_with('#')
                    && next.split_whitespace().all(|word| word != name)
            });
            if heads_its_neighbours || row.starts_with("%%MatrixMarket") {
                return Some((Doubt::Comment, line));
            }
        }
        None
    }

    /// The rows are not all 0s and 1s, nor a square that is symmetric or has 0s on its diagonal.
    fn matrix(&self) -> Breach {
        let cells = |row| self.fields_from(row, 0);
        let last = self.rows.last().filter(|_| self.layout.header != Header::Named)?;
        let width = cells(last).count();
        let is_square = |labels: usize| {
            let order = width.checked_sub(labels)?;
            let top = self.rows.len().checked_sub(order).filter(|&top| top <= 1)?;
            let rows: Vec<Vec<_>> =
                self.rows[top..].iter().map(|row| cells(row).skip(labels).collect()).collect();
            if rows.iter().any(|row| row.len() != order) {
                return None;
            }
            // Three weighted edges can be symmetric by chance.
            let is_symmetric = order > 3 && (0..order).all(|i| (0..i).all(|j| rows[i][j] == rows[j][i]));
            Some(is_symmetric || (0..order).all(|i| value(rows[i][i]) == Some(0.0)))
        };
        let is_bit = |cell| value(cell).is_some_and(|x| x == 0.0 || x.abs() == 1.0);
        let is_bits = self.rows.iter().all(|row| cells(row).all(is_bit));
        let is_matrix =
            width > 2 && self.rows.len() > 1 && (is_bits || [0, 1].map(is_square).contains(&Some(true)));
        is_matrix.then_some((Doubt::Matrix, self.rows[0].line))
    }

    /// Some row is an edge, unless a named header stands above names that cannot be edges in another notation.
    fn some_edge(&self) -> Breach {
        let is_lone = |row: &Row| {
            let name = row.vertices().next().map_or("", |vertex| self.graph.name(vertex));
            let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            let has_empty_end = self.table.rows[row.index].width() > 1;
            name.chars().all(char::is_alphanumeric) || (has_empty_end && words.count() > 2)
        };
        let has_none = self.edges().next().is_none()
            && (self.layout.header != Header::Named || !self.rows.iter().all(is_lone));
        has_none.then_some((Doubt::NoEdge, self.rows[0].line))
    }

    /// Each end is a name, and not a blank, a measure or a piece of some notation.
    fn names(&self) -> Breach {
        for row in self.rows.iter().filter(|_| self.table.is_spaced) {
            let mut bare = self.table.unquoted(&self.table.rows[row.index], self.layout.ends);
            if let Some(piece) = bare.find(|field| !is_name(field)) {
                return Some((Doubt::NoName(piece.into()), row.line));
            }
        }
        self.vertex_with(|vertex, name| {
            let is_piece = open_brackets(name) != 0 || name.contains('=');
            let is_measure = self.styles[vertex] == Style::OTHER_NUMBER;
            if BLANKS.contains(&name) {
                Some(Doubt::Blank(name.into()))
            } else if is_sign(name) || ((is_piece || is_measure) && self.layout.header != Header::Named) {
                Some(Doubt::NoName(name.into()))
            } else {
                None
            }
        })
    }

    /// Neither the first row nor the first edge can be the size of the rest.
    fn counts(&self) -> Breach {
        let first_edge =
            self.rows.iter().position(Row::is_edge).filter(|_| self.layout.header != Header::Named)?;
        let may_count = |&at: &usize| {
            let row = &self.rows[at];
            let below = &self.rows[at + 1..];
            let is_below = |vertex: &usize| self.uses[*vertex] > 1 || !row.ends.contains(&Some(*vertex));
            let vertices = (0..self.graph.order()).filter(is_below);
            let ends = below.iter().filter(|row| row.is_edge()).flat_map(Row::vertices);
            let tally = Tally {
                vertices: vertices.count(),
                largest: ends.filter_map(|vertex| number(self.graph.name(vertex))).max(),
                edges: below.iter().filter(|row| row.is_edge()).count(),
                first_run: below.iter().take_while(|row| row.is_edge()).count(),
            };
            tally.may_be_given_by(self.fields_from(row, 0))
        };
        let mut candidates = vec![0, first_edge];
        candidates.dedup();
        candidates.into_iter().find(may_count).map(|at| (Doubt::Counts, self.rows[at].line))
    }

    /// The fields after the ends are weights or labels, and cannot be vertices.
    fn further_fields(&self) -> Breach {
        let wide = || self.edges().filter(|row| self.further(row).next().is_some());
        let first = wide().next()?;
        let width = self.further(first).count();
        let vertex_style = self.styles.iter().fold(Style::default(), |all, &style| all.with(style));
        let is_like_vertex = |field: &str| vertex_style.has(Style::of(field));

        // Among numbered vertices a weight may equal one by chance, unless the header has no place for it.
        let has_numbered_edge = self.edges().any(|row| row.vertices().all(|vertex| self.is_numbered(vertex)));
        let may_weigh = has_numbered_edge && self.layout.header != Header::Named;
        let is_vertex = |field: &str| {
            !(may_weigh && is_number(field)) && self.graph.has(field.trim_end_matches(['.', ',', ';']))
        };
        if let Some(row) = wide().find(|row| self.further(row).any(is_vertex)) {
            return Some((Doubt::FurtherVertices, row.line));
        }

        let is_even = self.edges().all(|row| self.further(row).count() == width);
        if !is_even || self.layout.header == Header::Named {
            let may_be_name =
                |field: &str| is_like_vertex(field) || (self.table.is_spaced && !is_number(field));
            if let Some(row) = wide().find(|row| self.fields_from(row, self.layout.width).any(may_be_name)) {
                return Some((Doubt::FurtherVertices, row.line));
            }
        }

        let fields = || wide().flat_map(|row| self.further(row));
        let is_like_vertices = fields().all(is_like_vertex);
        // In `Ann likes Bob`, the second field is a word that starts no row.
        let is_verb = |end: usize| !self.is_numbered(end) && self.starts[end] == 0;
        let has_verb =
            self.layout.header == Header::Absent && self.edges().all(|row| row.ends[1].is_some_and(is_verb));
        let may_be_neighbours = || {
            let starts_once = self.starts.iter().all(|&starts| starts <= 1);
            let has_no_repeats = wide().all(|row| all_differ(self.fields_from(row, 0)));
            if fields().all(is_number) {
                (width > 1 || (starts_once && has_no_repeats)) && self.are_numbers_of_vertices(fields())
            } else {
                starts_once && self.layout.header == Header::Absent && all_differ(fields())
            }
        };
        // In `Ann Lee E1`, the second field is the same wherever the first is.
        let may_be_surnames = || {
            let pairs: FxHashSet<_> = self.edges().map(|row| row.ends).collect();
            let firsts = self.starts.iter().filter(|&&starts| starts > 0).count();
            let has_repeats = pairs.len() < self.edges().count();
            let is_word = |end: usize| self.graph.name(end).chars().count() > 2;
            let has_words = pairs.iter().all(|ends| ends[1].is_some_and(is_word));
            has_words && pairs.len() == firsts && (has_repeats || !fields().all(is_number))
        };
        let may_be_vertices = is_like_vertices && (has_verb || may_be_neighbours());
        (may_be_vertices || (self.table.is_spaced && has_verb && may_be_surnames()))
            .then_some((Doubt::FurtherVertices, first.line))
    }

    /// Tells whether the fields are all vertices, or carry on their numbering without a gap.
    fn are_numbers_of_vertices(&self, fields: impl Iterator<Item = &'a str> + Clone) -> bool {
        let names = (0..self.graph.order()).map(|vertex| self.graph.name(vertex));
        let numbers: FxHashSet<u64> = names.chain(fields.clone()).filter_map(number).collect();
        let span = numbers.iter().max().zip(numbers.iter().min()).map(|(high, low)| high - low);
        span.is_some_and(|span| span < numbers.len() as u64)
            || fields.into_iter().all(|field| self.graph.has(field))
    }

    /// Among numbers, the first column does not count or date edges that are in the next two.
    fn row_numbers(&self) -> Breach {
        let triple = |row: &Row| {
            let mut numbers = self.fields_from(row, self.layout.ends[0]).map(number);
            Some([numbers.next()??, numbers.next()??, numbers.next()??]).filter(|[_, b, c]| b != c)
        };
        let first = self.edges().next().filter(|_| self.layout.header != Header::Named)?;
        let rows: Vec<[u64; 3]> = self.edges().map(triple).collect::<Option<_>>()?;
        let [firsts, seconds, thirds] =
            [0, 1, 2].map(|i| rows.iter().map(|row| row[i]).collect::<FxHashSet<_>>());
        let counts_up =
            rows[0][0] <= 1 && rows.windows(2).all(|pair| pair[0][0].checked_add(1) == Some(pair[1][0]));
        let is_path = rows.windows(2).all(|pair| pair[0][1] == pair[1][0]);
        let is_apart =
            firsts.is_disjoint(&seconds) && firsts.is_disjoint(&thirds) && !seconds.is_disjoint(&thirds);
        let may_number = [&firsts, &seconds, &thirds].iter().all(|column| column.len() > 1)
            && ((counts_up && !is_path) || is_apart);
        may_number.then_some((Doubt::RowNumber, first.line))
    }

    /// No name is a list of other vertices.
    fn lists(&self) -> Breach {
        const MARKS: [char; 3] = [',', ';', '|'];
        let has = |part: &str| self.graph.has(part.trim_matches([' ', '\'', '"']));
        self.vertex_with(|_, name| {
            let inner = name.trim_matches(['[', ']', '{', '}', '(', ')']);
            let mut words = inner.split_whitespace();
            let is_list = if inner.contains(MARKS) || inner != name {
                inner.split(MARKS).any(has)
            } else {
                inner.contains(' ')
                    && words.clone().any(has)
                    && words.all(|word| has(word) || is_number(word))
            };
            is_list.then(|| Doubt::List(name.into()))
        })
    }

    /// A lone vertex is in the first column of the ends, with no amount or vertex beside it.
    fn lone_vertices(&self) -> Breach {
        let [source, target] = self.layout.ends;
        let is_amount = |field: &str| value(field).is_some_and(|x| x != 0.0);
        self.rows.iter().filter(|row| !row.is_edge()).find_map(|row| {
            let mut beside = self.fields_from(row, source.max(target) + 1);
            if row.ends[usize::from(source > target)].is_none() {
                Some((Doubt::MissingEnd, row.line))
            } else if beside.clone().any(is_amount) {
                Some((Doubt::Stray, row.line))
            } else {
                beside.any(|field| self.graph.has(field)).then_some((Doubt::MissingEnd, row.line))
            }
        })
    }

    /// No row is a caption such as `Total 21`, or the `0 0` that ends a contest's input.
    fn captions(&self) -> Breach {
        let is_caption = |row: &&Row| {
            let [Some(first), second] = row.ends else { return false };
            let name = self.graph.name(first);
            let word = name.trim_matches(|c: char| c.is_ascii_punctuation());
            let is_known = || CAPTIONS.iter().any(|caption| word.eq_ignore_ascii_case(caption));
            self.uses[first] == 1
                && second.is_none_or(|end| self.is_numbered(end))
                && (is_known() || (name == "0" && second == Some(first)))
        };
        self.rows.iter().find(is_caption).map(|row| (Doubt::Stray, row.line))
    }

    /// Where some vertices are numbers and no word recurs, there are no words.
    fn words_among_numbers(&self) -> Breach {
        let vertices = 0..self.graph.order();
        let is_numbered = self.layout.header != Header::Named
            && vertices.clone().any(|vertex| self.is_numbered(vertex))
            && vertices.clone().all(|vertex| self.is_numbered(vertex) || self.uses[vertex] == 1);
        self.vertex_with(|vertex, name| {
            (is_numbered && !self.is_numbered(vertex)).then(|| Doubt::NoName(name.into()))
        })
    }

    /// A row that shares no vertex with the others is written like them.
    fn strays(&self) -> Breach {
        let joined = || self.rows.iter().filter(|row| !self.stands_apart(row));
        let model = joined().find(|row| row.is_edge()).or_else(|| self.edges().next())?;
        let vertices = joined().chain([model]).flat_map(Row::vertices);
        let usual = vertices.fold(Style::default(), |all, vertex| all.with(self.styles[vertex]));
        let width = self.further(model).count();
        let is_stray = |row: &&Row| {
            // An edge below a named header is less likely a note, so its names may be longer and have digits.
            let is_headed = self.layout.header == Header::Named && row.is_edge();
            let allowed = if is_headed { usual.with(Style::DIGIT).with(Style::THREE_WORDS) } else { usual };
            row.vertices().any(|vertex| !allowed.has(self.styles[vertex]))
                || (self.table.is_spaced && self.further(row).count() > width)
        };
        let mut apart = self.rows.iter().filter(|row| self.stands_apart(row));
        apart.find(is_stray).map(|row| (Doubt::Stray, row.line))
    }

    /// No row above the header has a vertex. With no header, the first row is not a word that never comes again.
    fn titles(&self) -> Breach {
        let above = &self.table.rows[..self.layout.first_row.saturating_sub(1)];
        let has_vertex = |ends: [&str; 2]| ends.iter().any(|end| self.graph.has(end));
        if let Some(row) = above.iter().find(|row| has_vertex(self.table.pick(row, self.layout.ends))) {
            return Some((Doubt::AboveHeader, row.line));
        }
        let first = &self.rows[0];
        let is_word = |vertex| !self.is_numbered(vertex) && self.graph.name(vertex).chars().count() > 2;
        let is_title = self.layout.header == Header::Absent
            && !first.is_edge()
            && self.stands_apart(first)
            && first.vertices().all(is_word);
        is_title.then_some((Doubt::Stray, first.line))
    }

    /// No two names spell one number, or differ only in case, width, spaces or a final full stop.
    fn spellings(&self) -> Breach {
        let mut numbers = FxHashMap::default();
        let mut words = FxHashMap::default();
        for vertex in 0..self.graph.order() {
            let name = self.graph.name(vertex);
            let earlier = match number(name) {
                Some(n) if self.is_numbered(vertex) => numbers.insert(n, name),
                // Short names, such as `a` and `A`, often differ so on purpose.
                _ if name.chars().count() <= 2 => None,
                _ => words.insert(folded(name), name),
            };
            if let Some(earlier) = earlier {
                return Some((Doubt::Spellings(earlier.into(), name.into()), self.graph.line(vertex)));
            }
        }
        None
    }
}

fn folded(name: &str) -> String {
    let letters = name.trim_end_matches('.').nfkc().filter(|c| !c.is_whitespace());
    letters.flat_map(char::to_lowercase).collect()
}

fn all_differ<'a>(mut fields: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = FxHashSet::default();
    fields.all(|field| seen.insert(field))
}
