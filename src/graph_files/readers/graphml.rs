//! GraphML. A graph inside a node is part of the graph around it.

use std::borrow::Cow;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};
use rustc_hash::FxHashSet;

use super::declarations::{Declarations, Edge, Node};
use super::text::{line_ends, trim};
use crate::budget::Budget;
use crate::graph_files::error::{Error, FormatError, Result};

const EXAMPLE: &str =
    r#"<graphml><graph><node id="a"/><node id="b"/><edge source="a" target="b"/></graph></graphml>"#;

/// Returns the graphs of the file, one at a time.
pub fn graphs<'a>(text: &'a str, budget: &'a Budget) -> impl Iterator<Item = Result<Declarations<'a>>> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    // The parser's own check would report a missing end tag at the next one, and not where the element opens.
    reader.config_mut().check_end_names = false;
    let (open, label_keys, graph) = Default::default();
    let mut parser = GraphmlParser { text, reader, at: 0, line: 1, open, label_keys, graph, budget };
    std::iter::from_fn(move || parser.next_graph().transpose())
}

struct GraphmlParser<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// Where the latest event starts, in bytes and in lines.
    at: usize,
    line: usize,
    open: Vec<Element<'a>>,
    /// The ids of the keys whose data name a node.
    label_keys: FxHashSet<String>,
    graph: Declarations<'a>,
    budget: &'a Budget,
}

struct Element<'a> {
    tag: BytesStart<'a>,
    line: usize,
    role: ElementKind,
}

#[derive(Clone, Copy)]
enum ElementKind {
    Root,
    Graph,
    /// With its place among the nodes.
    Node(usize),
    /// Data about that node, and the part of it that is the node's label.
    Data(usize),
    Label(usize),
    Other,
}

impl<'a> GraphmlParser<'a> {
    fn next_graph(&mut self) -> Result<Option<Declarations<'a>>> {
        loop {
            self.budget.tick()?;
            let start = self.reader.buffer_position() as usize;
            self.line += line_ends(self.text.get(self.at..start).unwrap_or_default());
            self.at = start;
            match self.reader.read_event().map_err(|error| self.malformed(error))? {
                Event::Start(tag) => {
                    let role = self.start(&tag)?;
                    self.open.push(Element { tag, line: self.line, role });
                }
                Event::End(tag) => match (self.open.pop(), &self.open[..]) {
                    (Some(element), _) if element.tag.name() != tag.name() => return Err(element.unclosed()),
                    (Some(Element { role: ElementKind::Graph, .. }), [_root]) => {
                        return Ok(Some(std::mem::take(&mut self.graph)));
                    }
                    _ => {}
                },
                Event::Text(text) if self.open.is_empty() && !trim(&text).is_empty() => {
                    return Err(self.expected("`<graphml>`", trim(&text)));
                }
                Event::Text(text) => self.extend_label(&text),
                Event::CData(text) => self.extend_label(&text),
                Event::GeneralRef(name) => {
                    let entity = format!("&{};", &*name);
                    self.extend_label(&escape::unescape(&entity).unwrap_or(Cow::Borrowed(&entity)));
                }
                Event::Eof => return self.open.last().map_or(Ok(None), |element| Err(element.unclosed())),
                _ => {}
            }
        }
    }

    fn start(&mut self, tag: &BytesStart) -> Result<ElementKind> {
        let name = tag.local_name().into_inner();
        Ok(match (self.open.last().map(|parent| parent.role), name) {
            (None, "graphml") => ElementKind::Root,
            (None, _) => return Err(self.expected("`<graphml>`", &format!("<{name}>"))),
            (Some(ElementKind::Root), "key") => {
                let meaning = self.attribute(tag, "attr.name")?.unwrap_or_default().to_lowercase();
                if matches!(meaning.as_str(), "name" | "label") {
                    self.label_keys.insert(self.required(tag, "id")?);
                }
                ElementKind::Other
            }
            (Some(ElementKind::Node(place)), "graph") => {
                self.graph.nodes[place].is_group = true;
                ElementKind::Graph
            }
            (Some(ElementKind::Root | ElementKind::Other), "graph")
                if self.open.len() == 1 || self.is_inside("edge") =>
            {
                ElementKind::Graph
            }
            (Some(ElementKind::Graph), "node") => {
                let id = self.required(tag, "id")?.into();
                self.graph.declare(Node { id, label: "".into(), is_group: false, line: self.line })?;
                ElementKind::Node(self.graph.nodes.len() - 1)
            }
            (Some(ElementKind::Graph), "edge") => {
                let ends = [self.required(tag, "source")?.into(), self.required(tag, "target")?.into()];
                self.graph.edges.push(Edge { ends, line: self.line });
                ElementKind::Other
            }
            (Some(ElementKind::Graph), "hyperedge" | "locator") => {
                return Err(self.expected("a node or an edge", &format!("<{name}>")));
            }
            (Some(ElementKind::Root), "node" | "edge") => {
                return Err(self.expected("`<graph>`", &format!("<{name}>")));
            }
            (_, "node" | "edge") if self.is_inside("node") || self.is_inside("edge") => {
                return Err(self.open[self.open.len() - 1].unclosed());
            }
            (Some(ElementKind::Node(place)), "data") => match self.attribute(tag, "key")? {
                // Gephi's key for labels is called just that, and names a node whatever its id.
                Some(key) if key == "label" => self.label(place, true),
                Some(key) if self.label_keys.contains(&key) => self.label(place, false),
                _ => ElementKind::Data(place),
            },
            (Some(ElementKind::Data(place)), "NodeLabel") => self.label(place, false),
            (Some(ElementKind::Data(place)), _) => ElementKind::Data(place),
            _ => ElementKind::Other,
        })
    }

    fn is_inside(&self, name: &str) -> bool {
        self.open.last().is_some_and(|parent| parent.tag.local_name().into_inner() == name)
    }

    /// A node's first label counts. It stands in for ids such as `n0` and `n2::n1`, which igraph and yEd make up.
    fn label(&self, place: usize, beats_any_id: bool) -> ElementKind {
        let Node { id, label, .. } = &self.graph.nodes[place];
        let is_made_up =
            id.split("::").all(|part| part.strip_prefix('n').is_some_and(|n| n.parse::<u64>().is_ok()));
        if trim(label).is_empty() && (beats_any_id || is_made_up) {
            ElementKind::Label(place)
        } else {
            ElementKind::Other
        }
    }

    fn extend_label(&mut self, text: &str) {
        if let Some(&Element { role: ElementKind::Label(place), .. }) = self.open.last() {
            self.graph.nodes[place].label.to_mut().push_str(text);
        }
    }

    fn attribute(&self, tag: &BytesStart, name: &str) -> Result<Option<String>> {
        let found = tag.try_get_attribute(name).map_err(|error| self.malformed(error))?;
        let value = found.map(|found| found.normalized_value(XmlVersion::Implicit1_0).map(Cow::into_owned));
        value.transpose().map_err(|error| self.malformed(error))
    }

    fn required(&self, tag: &BytesStart, name: &'static str) -> Result<String> {
        match self.attribute(tag, name)? {
            // A quote that is left open runs on into the next tag.
            Some(_) if tag.contains('<') => Err(FormatError::unclosed("\"").on(self.line)),
            Some(value) => Ok(value),
            None if name == "id" => Err(self.expected("an `id`", &format!("<{}>", &**tag))),
            None => Err(self.expected("a `source` and a `target`", &format!("<{}>", &**tag))),
        }
    }

    fn expected(&self, wanted: &'static str, found: &str) -> Error {
        FormatError::expected(wanted, found, EXAMPLE).on(self.line)
    }

    fn malformed(&self, error: impl ToString) -> Error {
        FormatError::Xml(error.to_string()).on(self.line)
    }
}

impl Element<'_> {
    fn unclosed(&self) -> Error {
        FormatError::Unclosed(format!("<{}>", self.tag.name().into_inner())).on(self.line)
    }
}
