//! The public API, as a front end uses it.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use ekd::{Calculator, Graph, Highlight, Limits, Monitor, Progress, Rational, Session, Value, Vertex};

const ENDLESS: &str = "N = Terms(Distinct(σ1-σ30))";

/// Each look at this clock takes a millisecond.
#[derive(Default)]
struct Clock {
    looks: AtomicU64,
    reports: AtomicU64,
    interrupts_after: Option<u64>,
}

impl Monitor for Clock {
    fn now(&self) -> Duration {
        Duration::from_millis(self.looks.fetch_add(1, Relaxed))
    }

    fn interrupted(&self) -> bool {
        self.interrupts_after.is_some_and(|reports| self.reports.load(Relaxed) >= reports)
    }

    fn progress(&self, _: Duration, _: Option<Progress<'_>>) {
        self.reports.fetch_add(1, Relaxed);
    }
}

#[test]
fn a_time_limit_goes_by_the_clock_that_is_passed_in() {
    let mut limits = Limits::default();
    limits.time = Some(Duration::from_millis(20));
    let mut session = Session::new().limited(limits, Arc::new(Clock::default()));
    assert!(session.run(ENDLESS)[0].to_string().contains("time limit of 0.02 s"));
    assert_eq!(session.run("6 * 7")[0].to_string(), "42");
}

#[test]
fn a_statement_reports_progress_and_changes_nothing_when_interrupted() {
    let clock = Clock { interrupts_after: Some(3), ..Clock::default() };
    let mut session = Session::new().limited(Limits::default(), Arc::new(clock));
    session.run("N = 5");
    assert!(session.run(ENDLESS)[0].to_string().contains("interrupted"));
    let mut session = session.limited(Limits::default(), Arc::new(Clock::default()));
    assert_eq!(session.run("N")[0].to_string(), "5");
}

#[test]
fn an_endless_listing_comes_in_parts_until_the_listener_leaves() {
    let (mut session, mut parts) = (Session::new(), Vec::new());
    session.stream("Iterate(Path(60), 3); Later = 1", |outcome| {
        parts.push(serde_json::from_str::<serde_json::Value>(&outcome.to_json()).unwrap());
        if parts.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(parts.len() == 3 && parts.iter().all(|part| part["complete"] == false));
    assert!(session.run("Later")[0].is_error());
}

#[test]
fn results_warnings_and_errors_are_html_in_which_text_stays_text() {
    let shown = Session::new().run("k^2; Print \"<img>\"; δ a; `<img>` + (1 }");
    let html: Vec<String> = shown.iter().map(ekd::Outcome::to_html).collect();
    assert!(html[0].contains("<msup><mi>k</mi><mrow><mn>2</mn></mrow></msup>"), "{}", html[0]);
    assert!(html[1].contains("&lt;img&gt;") && html.iter().all(|html| !html.contains("<img")));
    assert!(shown[2].is_warning() && html[2].contains("Warning:"));
    assert!(html.last().unwrap().contains("<mark>}</mark>"), "{html:?}");
    assert!(ekd::STYLE_SHEET.contains(".diagnostic"));
}

#[test]
fn typing_is_helped_with_the_names_of_a_session_read_from_bytes() {
    let mut first = Session::new();
    first.run("Triangle = Distinct(a, b, c)");
    let session = Session::from_bytes(&first.to_bytes().unwrap()).unwrap();
    let (start, offers) = session.complete("δ a b Tri");
    assert_eq!((start, &*offers[0].replacement), ("δ a b ".len(), "Triangle"));
    assert_eq!(session.hint("Not(").as_deref(), Some("A)"));
    assert_eq!(
        session.highlight("Triangle + 2", None),
        [(0..8, Highlight::Name), (11..12, Highlight::Number)]
    );
    assert!(session.is_complete("(1 + 2)") && !session.is_complete("(1 +"));
}

#[test]
fn values_go_in_and_come_out() {
    let vertices =
        [Vertex::Number(1), Vertex::Name("σ1".into()), Vertex::Name("σ1".into()), Vertex::Number(7)];
    let graph = Graph::new(&vertices, vec![[0, 1], [1, 2], [2, 0], [0, 1]]).unwrap();
    let mut session = Session::new();
    session.define("G", &Value::Graph(graph.clone())).unwrap();
    let polynomial = Calculator::default().chromatic(&graph).unwrap();
    assert_eq!(polynomial.to_string(), "k^4 - 3 k^3 + 2 k^2");
    assert_eq!(session.eval("Chromatic(G)").unwrap().0, Some(Value::Polynomial(polynomial)));
    assert_eq!(session.value("G").unwrap(), Some(Value::Graph(graph)));

    let third = Rational::new(2.into(), (-6).into()).unwrap();
    assert_eq!(session.eval("[-1/3]").unwrap().0, Some(Value::List(vec![Value::Number(third)])));
    let place = session.eval("1\n2 + Cuont(G)").unwrap_err().place().unwrap();
    assert_eq!((place.line, place.column), (2, 5));
    assert!(Graph::new(&vertices, vec![[0, 4]]).is_err());
}
