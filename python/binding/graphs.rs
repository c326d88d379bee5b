//! Graphs from NetworkX, from Sage and from lists of edges, and their polynomials.

use ekd::Vertex;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyMapping, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

use crate::errors::raised;
use crate::polynomials::Polynomial;
use crate::watch::calculate;

/// The chromatic polynomial of a graph, in k.
///
/// The graph is one of NetworkX or Sage, or a list of edges. `vertices` adds those that are in no edge.
#[pyfunction]
#[pyo3(signature = (graph, vertices = None, *, timeout = None))]
pub fn chromatic(
    graph: &Bound<'_, PyAny>,
    vertices: Option<&Bound<'_, PyAny>>,
    timeout: Option<f64>,
) -> PyResult<Polynomial> {
    let read = Reader::read(graph, vertices)?.numbered()?;
    calculate(graph.py(), timeout, |calculator| calculator.chromatic(&read)).map(Polynomial)
}

/// The Tutte polynomial of a graph, in x and y. It takes a graph as `chromatic` does.
#[pyfunction]
#[pyo3(signature = (graph, vertices = None, *, timeout = None))]
pub fn tutte(
    graph: &Bound<'_, PyAny>,
    vertices: Option<&Bound<'_, PyAny>>,
    timeout: Option<f64>,
) -> PyResult<Polynomial> {
    let read = Reader::read(graph, vertices)?.numbered()?;
    calculate(graph.py(), timeout, |calculator| calculator.tutte(&read)).map(Polynomial)
}

/// A graph as ekd holds it. It takes a graph as `chromatic` does.
///
/// A vertex that is a whole number n from 0 up is σn, and any other is named by its text.
#[pyclass(frozen, eq, hash, module = "ekd")]
#[derive(PartialEq, Hash)]
pub struct Graph(pub ekd::Graph);

#[pymethods]
impl Graph {
    #[new]
    #[pyo3(signature = (graph, vertices = None))]
    pub fn new(graph: &Bound<'_, PyAny>, vertices: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        Reader::read(graph, vertices)?.named().map(Self)
    }

    /// The vertices, each a number or a name.
    #[getter]
    fn vertices<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let object = |vertex| match vertex {
            Vertex::Number(n) => n.into_bound_py_any(py),
            Vertex::Name(name) => name.into_bound_py_any(py),
        };
        self.0.vertices().into_iter().map(object).collect()
    }

    /// The edges, each a pair of vertices.
    #[getter]
    fn edges<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let vertices = self.vertices(py)?;
        PyList::new(py, self.0.edges().iter().map(|&[a, b]| (&vertices[a], &vertices[b])))
    }

    /// The same graph as a `networkx.Graph`, or as a `MultiGraph` where it has parallel edges.
    fn to_networkx<'py>(own: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        own.py().import("ekd._libraries")?.call_method1("to_networkx", (own,))
    }

    /// The same graph as one of Sage's.
    fn _sage_<'py>(own: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        own.py().import("ekd._libraries")?.call_method1("graph_to_sage", (own,))
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (self.edges(py)?, self.vertices(py)?).into_pyobject(py)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Graph({}, {})", self.edges(py)?, PyList::new(py, self.vertices(py)?)?))
    }
}

/// This is a library whose graphs are read, with the methods that give their vertices and their edges.
struct Library {
    /// Only its graphs have this method.
    sign: &'static str,
    vertices: &'static str,
    edges: &'static str,
}

const LIBRARIES: [Library; 2] = [
    Library { sign: "is_multigraph", vertices: "nodes", edges: "edges" },
    Library { sign: "vertex_iterator", vertices: "vertex_iterator", edges: "edge_iterator" },
];

fn library_of(object: &Bound<'_, PyAny>) -> PyResult<Option<&'static Library>> {
    if !object.is_exact_instance_of::<PyList>() {
        for library in &LIBRARIES {
            if object.hasattr(library.sign)? {
                return Ok(Some(library));
            }
        }
    }
    Ok(None)
}

/// Tells whether an object is a graph, of ekd or of another library.
pub fn is_graph(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(object.is_instance_of::<Graph>() || library_of(object)?.is_some())
}

struct Reader<'py> {
    /// Each vertex has its index, so two are the same where Python takes them to be.
    indices: Bound<'py, PyDict>,
    edges: Vec<[usize; 2]>,
}

impl<'py> Reader<'py> {
    fn read(graph: &Bound<'py, PyAny>, more_vertices: Option<&Bound<'py, PyAny>>) -> PyResult<Self> {
        let py = graph.py();
        let mut reader = Self { indices: PyDict::new(py), edges: Vec::new() };
        if graph.is_instance_of::<Graph>() {
            reader.add_vertices(&graph.getattr("vertices")?)?;
            reader.add_edges(&graph.getattr("edges")?)?;
        } else if let Some(library) = library_of(graph)? {
            if graph.call_method0(intern!(py, "is_directed"))?.is_truthy()? {
                return Err(PyTypeError::new_err("this graph is directed. Give its to_undirected()"));
            }
            reader.add_vertices(&graph.call_method0(library.vertices)?)?;
            reader.add_edges(&graph.call_method0(library.edges)?)?;
        } else if graph.is_exact_instance_of::<PyList>() || is_list_of_edges(graph)? {
            reader.add_edges(graph)?;
        } else {
            let kind = graph.get_type().name()?;
            let ways = "Give one of NetworkX or Sage, or a list of edges such as [(1, 2), (2, 3)]";
            return Err(PyTypeError::new_err(format!("a value of type {kind} is no graph. {ways}")));
        }
        if let Some(vertices) = more_vertices {
            if vertices.is_instance_of::<PyString>() || vertices.try_iter().is_err() {
                return Err(PyTypeError::new_err(
                    "the vertices are a collection, such as range(5) or ['a', 'b']",
                ));
            }
            reader.add_vertices(vertices)?;
        }
        Ok(reader)
    }

    fn index(&self, vertex: &Bound<'py, PyAny>) -> PyResult<usize> {
        if let Some(index) = self.indices.get_item(vertex)? {
            return index.extract();
        }
        let index = self.indices.len();
        self.indices.set_item(vertex, index)?;
        self.check_size(index)?;
        Ok(index)
    }

    /// Stops an iterator that never ends.
    fn check_size(&self, size: usize) -> PyResult<()> {
        ekd::Graph::check_size(size, self.edges.len()).map_err(|error| raised(self.indices.py(), &error))
    }

    fn add_vertices(&self, vertices: &Bound<'py, PyAny>) -> PyResult<()> {
        for vertex in vertices.try_iter()? {
            self.index(&vertex?)?;
        }
        Ok(())
    }

    fn add_edges(&mut self, edges: &Bound<'py, PyAny>) -> PyResult<()> {
        for (place, edge) in edges.try_iter()?.enumerate() {
            let edge = edge?;
            let Some([a, b]) = ends(&edge)? else {
                let found = edge.repr()?;
                let mend = match edge.len() {
                    Ok(3..) if !is_text(&edge) => {
                        "Leave out weights and keys. For a matrix, make a graph of it first"
                    }
                    _ => "A vertex that is in no edge goes in vertices=[…]",
                };
                return Err(PyValueError::new_err(format!(
                    "the edge at index {place} is {found}, which is not a pair of vertices. {mend}"
                )));
            };
            self.edges.push([self.index(&a)?, self.index(&b)?]);
            self.check_size(0)?;
        }
        Ok(())
    }

    /// Returns the graph with numbers for its vertices, where their names do not matter.
    fn numbered(self) -> PyResult<ekd::Graph> {
        let vertices: Vec<Vertex> = (1..=self.indices.len() as u64).map(Vertex::Number).collect();
        self.finish(&vertices)
    }

    fn named(self) -> PyResult<ekd::Graph> {
        let mut vertices = Vec::new();
        for vertex in self.indices.keys() {
            vertices.push(match vertex.extract() {
                Ok(number) => Vertex::Number(number),
                Err(_) => Vertex::Name(vertex.str()?.to_string_lossy().into()),
            });
        }
        self.finish(&vertices)
    }

    fn finish(self, vertices: &[Vertex]) -> PyResult<ekd::Graph> {
        ekd::Graph::new(vertices, self.edges).map_err(|error| raised(self.indices.py(), &error))
    }
}

/// A text or a mapping can be run through too, but what comes of it are no edges. NetworkX's views of edges are the
/// exception: each is a mapping from the edges.
fn is_list_of_edges(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    let is_mapping =
        object.cast::<PyMapping>().is_ok() && !object.get_type().name()?.to_str()?.ends_with("EdgeView");
    Ok(!is_text(object) && !is_mapping && object.try_iter().is_ok())
}

fn is_text(object: &Bound<'_, PyAny>) -> bool {
    object.is_instance_of::<PyString>() || object.is_instance_of::<PyBytes>()
}

/// Returns the ends of an edge. Sage and NetworkX may put its label or its data after them.
fn ends<'py>(edge: &Bound<'py, PyAny>) -> PyResult<Option<[Bound<'py, PyAny>; 2]>> {
    if let Ok(pair) = edge.cast_exact::<PyTuple>()
        && pair.len() == 2
    {
        return Ok(Some([pair.get_item(0)?, pair.get_item(1)?]));
    }
    let Some(items) = edge.try_iter().ok().filter(|_| !is_text(edge)) else { return Ok(None) };
    let mut items = items.take(4).collect::<PyResult<Vec<_>>>()?;
    if matches!(&items[..], [_, _, extra] if extra.is_none() || extra.is_instance_of::<PyDict>()) {
        items.pop();
    }
    Ok(items.try_into().ok())
}
