//! Puts the steps of a solution into sentences, with the puzzle's own words.

use rustc_hash::{FxHashMap, FxHashSet};

use super::known::marks;
use super::sums::SumInWords;
use crate::algebra::{Connective, Expr, Node, Operand, Result, Var, members};
use crate::builtins::wording::{Cells, Line, Phrasebook};
use crate::lang::Clue;
use crate::notation::joined;
use crate::puzzle::{Fact, GridItem, GridLayout, Inference, ItemSet, Step, Technique};

/// Longer lists are left to the grid.
const MOST_LISTED: usize = 6;
const MOST_CROSSES: usize = 3;

struct ToldClue<'a> {
    expr: &'a Expr,
    /// The name is as in "clue 5". A clue with no name is stated each time.
    name: Option<String>,
    /// The clue's words, without their full stop.
    statement: String,
    is_described: bool,
}

pub struct Narrator<'a> {
    book: &'a Phrasebook<'a>,
    layout: &'a GridLayout,
    clues: Vec<ToldClue<'a>>,
    stated: FxHashSet<usize>,
    /// The step that gave each fact.
    sources: FxHashMap<Fact, usize>,
    told: usize,
    /// The pairings so far, those of a supposition that is being told included.
    paired: Vec<Fact>,
    /// How each sum was last written out.
    equations: FxHashMap<usize, String>,
}

impl<'a> Narrator<'a> {
    pub fn new(book: &'a Phrasebook, layout: &'a GridLayout, clues: &'a [Clue]) -> Result<Self> {
        let told = |clue: &'a Clue| {
            let described = clue.description.as_deref().map(|words| words.trim_end_matches('.').to_owned());
            let words = described.clone().or_else(|| book.clause(&clue.expr));
            let statement = words.map_or_else(|| book.formula(&clue.expr), Ok)?;
            let name = clue.name.as_deref().map(|name| match name.strip_prefix("Clue") {
                Some(number) if number.parse::<u64>().is_ok() => format!("clue {number}"),
                _ => name.to_owned(),
            });
            Ok(ToldClue { expr: &clue.expr, name, statement, is_described: described.is_some() })
        };
        let clues = clues.iter().map(told).collect::<Result<_>>()?;
        let (stated, sources, paired, equations) = Default::default();
        Ok(Self { book, layout, clues, stated, sources, told: 0, paired, equations })
    }

    /// Returns the passages of the next step: one, or for a supposition one for each link in its chain.
    pub fn tell(&mut self, step: &Step) -> Vec<String> {
        let passages = self.passages(step);
        self.told += 1;
        self.sources.extend(step.gives().into_iter().map(|fact| (fact, self.told)));
        passages
    }

    fn passages(&mut self, Step(parts): &Step) -> Vec<String> {
        let mut passages = Vec::new();
        let mut clauses = Vec::new();
        for part in parts {
            match &part.technique {
                Technique::Suppose(chain) => {
                    let supposed = part.gives[0].opposite();
                    let outside = self.paired.len();
                    passages.push(format!("Suppose that {}.", self.facts(&[supposed])));
                    if supposed.same {
                        self.paired.push(supposed);
                    }
                    passages.extend(
                        chain.iter().flat_map(|link| self.passages(link)).map(|link| format!("- {link}")),
                    );
                    self.paired.truncate(outside);
                    clauses.push(format!("{} {}", self.denial(chain, part), self.facts(&part.gives)));
                }
                Technique::Link if let Some(before) = clauses.last() => {
                    let lead = if before.contains("so ") || before.contains("So ") { "then" } else { "so" };
                    let news = self.news(&part.gives);
                    clauses.extend(
                        (!news.is_empty())
                            .then(|| format!("{lead} {}{}", self.facts(&news), self.cited(&part.uses))),
                    );
                }
                _ => clauses.extend(self.argument(part, clauses.is_empty())),
            }
            self.paired.extend(part.gives.iter().filter(|fact| fact.same));
        }
        passages.push(clauses.iter().map(|clause| self.book.sentence(clause)).collect::<Vec<_>>().join(" "));
        passages
    }

    /// Returns the facts that are worth saying. Two things with one value plainly go together.
    fn news(&self, facts: &[Fact]) -> Vec<Fact> {
        let has_value = |item| {
            self.paired
                .iter()
                .chain(facts)
                .any(|fact| fact.same && fact.b == item && fact.a < self.layout.k())
        };
        facts.iter().copied().filter(|fact| !(fact.same && has_value(fact.a) && has_value(fact.b))).collect()
    }

    /// Returns what the end of a chain runs into.
    fn denial(&self, chain: &[Step], supposition: &Inference) -> String {
        let found: Vec<Fact> = chain.iter().flat_map(Step::gives).collect();
        let Some(&last) = found.last().filter(|&&last| last != Fact::ABSURD) else { return "so".into() };
        let mut known =
            supposition.uses.iter().copied().chain(found).chain([supposition.gives[0].opposite()]);
        match known.find(|&known| self.layout.marks(known).any(|mark| mark == last.opposite())) {
            Some(known) => format!("but {}. So", self.facts(&[known])),
            None => match self.layout.clue_that_parts(last) {
                Some(clue) => format!("but {} keeps those two apart. So", self.named(clue)),
                None => "but the rules keep those two apart. So".into(),
            },
        }
    }

    /// Returns the name of a clue, or else its words in quotes.
    fn named(&self, clue: usize) -> String {
        let ToldClue { name, statement, .. } = &self.clues[clue];
        name.clone().unwrap_or_else(|| format!("“{statement}”"))
    }

    /// Returns the clauses of one argument, each of which becomes a sentence.
    fn argument(&mut self, part: &Inference, opens_step: bool) -> Vec<String> {
        let found = self.facts(&part.gives);
        let known = self.known(&part.uses);
        let since = |conclusion: String| {
            known.as_ref().map_or(conclusion.clone(), |known| format!("{known}, so {conclusion}"))
        };
        match &part.technique {
            Technique::Clue => self.reading(part),
            Technique::Sum { total, choices } => {
                let (stated, cited) = self.state(part.clues[0]);
                let sums = choices.iter().map(|values| self.names(values.iter().copied()).join("+"));
                // That a value of no choice is crossed out goes without saying.
                let is_plain =
                    |fact: &Fact| !fact.same && choices.iter().all(|values| !values.contains(&fact.a));
                let rest = Vec::from_iter(part.gives.iter().copied().filter(|fact| !is_plain(fact)));
                let then =
                    if rest.is_empty() { String::new() } else { format!(". Then {}", self.facts(&rest)) };
                let reason = match choices.len() {
                    0 => format!("nothing makes {total}{cited}"),
                    1..=MOST_LISTED => {
                        format!("{total} can only be {}{cited}{then}", joined(sums.collect(), "or"))
                    }
                    ways => format!("there are {ways} ways to make {total}{cited}. In all of them, {found}"),
                };
                stated.into_iter().chain([since(reason)]).collect()
            }
            Technique::Room { tally, term, bounds } => {
                let clue = part.clues[0];
                let book = self.book;
                let layout = self.layout;
                let sum = SumInWords {
                    tally,
                    layout,
                    name: &|item| book.name(&layout.items[item]),
                    clue: self.called(clue),
                };
                let stated = self.state(clue).0;
                let (opening, known) = match sum.collected(&[&self.paired[..], &part.uses].concat()) {
                    Some(equation) => {
                        let is_new =
                            self.equations.insert(clue, equation.clone()).is_none_or(|last| last != equation);
                        let lead = if stated.is_some() {
                            "with its terms collected"
                        } else {
                            "with what is known filled in"
                        };
                        let crosses = Vec::from_iter(part.uses.iter().copied().filter(|fact| !fact.same));
                        (
                            is_new.then(|| format!("{lead}, {} says {equation}", sum.clue)),
                            self.known(&crosses),
                        )
                    }
                    None => (stated, known.clone()),
                };
                let reason = sum.room(*term, *bounds, &part.gives);
                let reason = known.map_or(reason.clone(), |known| format!("as {known}, {reason}"));
                opening
                    .into_iter()
                    .chain([if part.gives == [Fact::ABSURD] {
                        reason
                    } else {
                        format!("{reason}, so {found}")
                    }])
                    .collect()
            }
            Technique::Link => vec![since(found)],
            Technique::LastLeft { item, group } => vec![self.last_left(part, *item, *group, opens_step)],
            Technique::NothingInCommon(left) => {
                let mut uses = part.uses.clone();
                let [a, b] =
                    [(part.gives[0].a, left[0]), (part.gives[0].b, left[1])].map(|(item, options)| {
                        let options = self.operands(self.still_open(item, options, &mut uses));
                        self.book.one_of(&self.layout.items[item], &options)
                    });
                vec![format!("{a}, but {b}{}, so {found}", self.cited(&uses))]
            }
            Technique::Reserved { takers, taken } if self.book.is_worded() => {
                let has = self.book.has_one_of(&self.operands(*takers)[0], &self.operands(*taken));
                let takers = self.all(*takers);
                let cited = self.cited(&part.uses);
                vec![
                    format!("each of {takers} {has}{cited}, which leaves those to no other"),
                    format!("so {found}"),
                ]
            }
            Technique::Reserved { takers, taken } => {
                let takers = self.all(*takers);
                let taken = self.all(*taken);
                vec![format!("{takers} take up {taken} between them{}, so {found}", self.cited(&part.uses))]
            }
            Technique::Claimed { takers, taken, group: Some(group) } => {
                let taken = self.any(*taken);
                let group = self.group(*group);
                let cited = self.cited(&part.uses);
                vec![format!("in {group}, {taken} can only be at {}{cited}, so {found}", self.any(*takers))]
            }
            Technique::Claimed { takers, taken, group: None } => {
                let claim = match taken.count_ones() {
                    1 => format!("{} takes up {}", self.any(*takers), self.any(*taken)),
                    _ => format!("{} take up {}", self.all(*takers), self.all(*taken)),
                };
                let stated = self.state(part.clues[0]).0;
                let called = self.called(part.clues[0]);
                stated
                    .into_iter()
                    .chain([since(format!("however {called} works out, {claim}. Then {found}"))])
                    .collect()
            }
            Technique::EveryCase | Technique::Suppose(_) => {
                let name = |&clue: &usize| self.named(clue);
                let clues = joined(part.clues.iter().map(name).chain(["the rules".into()]).collect(), "or");
                let tried = format!(
                    "if {}, every way to go on breaks {clues}",
                    self.facts(&[part.gives[0].opposite()])
                );
                known.into_iter().chain([tried, format!("so {found}")]).collect()
            }
        }
    }

    /// Returns the options that are still open. An argument may hold with more, but a reader would take those for a
    /// mistake. The facts that ruled them out are added to `uses`.
    fn still_open(&self, item: GridItem, mut options: ItemSet, uses: &mut Vec<Fact>) -> ItemSet {
        for option in members(options) {
            let cross = Fact::new(item, option, false);
            let ruling =
                self.sources.iter().filter(|(fact, _)| self.layout.marks(**fact).any(|mark| mark == cross));
            if let Some((&fact, _)) = ruling.min_by_key(|(_, step)| **step).filter(|_| options != 1 << option)
            {
                options ^= 1 << option;
                uses.push(fact);
            }
        }
        options
    }

    fn operands(&self, items: ItemSet) -> Vec<Operand> {
        members(items).map(|item| self.layout.items[item].clone()).collect()
    }

    /// Returns the clue's own words, the first time that it is needed, and at any other time what cites it.
    fn state(&mut self, clue: usize) -> (Option<String>, String) {
        let ToldClue { name, statement, .. } = &self.clues[clue];
        match name {
            Some(name) if self.stated.insert(clue) => (Some(format!("{statement} ({name})")), String::new()),
            Some(name) => (None, format!(" ({name})")),
            None => (Some(statement.clone()), String::new()),
        }
    }

    fn called(&self, clue: usize) -> String {
        self.clues[clue].name.clone().unwrap_or_else(|| "that clue".into())
    }

    fn reading(&mut self, part: &Inference) -> Vec<String> {
        let number = part.clues[0];
        let found = self.facts(&part.gives);
        let known = self.known(&part.uses);
        let clue = &self.clues[number];
        let called = self.called(number);
        let stated_outright = self.outright(clue.expr);
        if let Some(all) =
            stated_outright.filter(|all| known.is_none() && part.gives.iter().all(|fact| all.contains(fact)))
        {
            let cited = clue.name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
            return vec![match part.gives.len() {
                n if n == all.len() && clue.is_described => format!("{}{cited}", clue.statement),
                n if n <= MOST_LISTED => format!("{found}{cited}"),
                n if n == all.len() => format!("fill in the {n} facts that are given outright{cited}"),
                n => format!("fill in {n} of the {} facts that are given outright{cited}", all.len()),
            }];
        }
        let cases = self.cases(part, &found);
        let (stated, cited) = self.state(number);
        let conclusion = match (&known, cases) {
            (Some(known), _) if part.gives == [Fact::ABSURD] => format!("{known}, which breaks {called}"),
            (None, _) if part.gives == [Fact::ABSURD] => format!("nothing can meet {called}"),
            (_, Some(mut cases)) => {
                if let Some(last) = cases.last_mut() {
                    *last += &cited;
                }
                return stated.into_iter().chain(cases).collect();
            }
            (Some(known), None) => format!("{known}, so {found}{cited}"),
            (None, None)
                if let Some(stated) = stated.as_ref().filter(|_| self.clues[number].statement == found) =>
            {
                return vec![stated.clone()];
            }
            (None, None) if let Some(stated) = stated => return vec![format!("{stated}, so {found}")],
            (None, None) => format!("by {called}, {found}"),
        };
        stated.into_iter().chain([conclusion]).collect()
    }

    /// Says, for a clue that a claim is true just where a fact holds, as with knights and knaves: what the claim must
    /// be.
    fn cases(&self, part: &Inference, found: &str) -> Option<Vec<String>> {
        let Node::Logic(Connective::Iff, sides) = self.clues[part.clues[0]].expr.node() else { return None };
        let condition = self.fact(&sides[0])?;
        let claim = self.book.clause(&sides[1])?;
        let settles = |facts: &[Fact]| {
            let marks = facts.iter().flat_map(|&fact| self.layout.marks(fact));
            marks.filter(|mark| mark.items() == condition.items()).map(|mark| mark == condition).next()
        };
        let truth = |holds: bool| if holds { "true" } else { "false" };
        let when = |holds: bool| self.facts(&[if holds { condition } else { condition.opposite() }]);
        let others = Vec::from_iter(part.uses.iter().copied().filter(|fact| settles(&[*fact]).is_none()));
        let known = self.known(&others);
        Some(match (settles(&[&part.uses[..], &self.paired].concat()), settles(&part.gives)) {
            (Some(holds), _) => {
                let conclusion = known.map_or(format!("so {found}"), |known| format!("{known}, so {found}"));
                vec![format!("{}, so it is {} that {claim}", when(holds), truth(holds)), conclusion]
            }
            (None, Some(holds)) => {
                let obstacle =
                    known.map_or("is a contradiction".into(), |known| format!("cannot be while {known}"));
                let refuted =
                    format!("if {}, it is {} that {claim}, and that {obstacle}", when(!holds), truth(!holds));
                let (own, rest): (Vec<Fact>, _) =
                    part.gives.iter().partition(|fact| settles(&[**fact]).is_some());
                let further = (!rest.is_empty())
                    .then(|| format!("then that is {}, so {}", truth(holds), self.facts(&rest)));
                [refuted, format!("so {}", self.facts(&own))].into_iter().chain(further).collect()
            }
            (None, None) => {
                let both = format!("if {}, the claim is true, and otherwise it is false", when(true));
                known.into_iter().chain([both, format!("either way, {found}")]).collect()
            }
        })
    }

    fn last_left(&self, part: &Inference, item: GridItem, group: ItemSet, opens_step: bool) -> String {
        let crosses: Vec<Fact> = part.uses.iter().copied().filter(|fact| !fact.same).collect();
        let spelt_out = self.known(&part.uses).filter(|_| opens_step && part.uses.len() <= MOST_CROSSES);
        let cited = if spelt_out.is_some() { String::new() } else { self.cited(&crosses) };
        let last = self.any(part.gives[0].items() & group);
        let own = self.mention(item);
        let is_a_place = self.book.cells.is_some() && item < self.layout.k();
        let place = if self.is_box(group) { "its box".into() } else { self.group(group) };
        let conclusion = match part.gives[0] {
            Fact::ABSURD if is_a_place => format!("{} has no place left for {own}", self.group(group)),
            Fact::ABSURD => format!("nothing is left for {own}"),
            _ if is_a_place => format!("in {place}, only {last} can be {own}"),
            fact if self.book.is_worded() => format!("by elimination {}", self.facts(&[fact])),
            _ if self.book.is_number(&self.layout.items[item]) => format!("only {last} can be {own}"),
            _ => format!("only {last} is left for {own}"),
        };
        spelt_out.map_or(format!("{conclusion}{cited}"), |known| format!("{known}, so {conclusion}"))
    }

    /// Returns the facts of a product, unless it says anything else.
    fn outright(&self, expr: &Expr) -> Option<FxHashSet<Fact>> {
        let mut facts = FxHashSet::default();
        for factor in expr.factors() {
            match factor.node() {
                Node::Product(_) => facts.extend(self.outright(factor)?),
                _ if *factor == Expr::one() => {}
                _ => facts.extend([self.fact(factor)?]),
            }
        }
        Some(facts)
    }

    fn fact(&self, expr: &Expr) -> Option<Fact> {
        marks(expr, self.layout)?.as_array().map(|&[only]| only)
    }

    fn group(&self, group: ItemSet) -> String {
        match self.line(group) {
            Some(Line::Row(i)) => format!("row {i}"),
            Some(Line::Column(j)) => format!("column {j}"),
            None if self.is_box(group) => {
                format!("the box of {}", self.names(members(group).take(1)).concat())
            }
            None => format!("the group of {}", joined(self.names(members(group)), "and")),
        }
    }

    fn cells(&self, group: ItemSet) -> impl Iterator<Item = &Var> {
        members(group).filter_map(|item| self.layout.items[item].as_var())
    }

    /// Returns the row or the column of a square that the group is the whole of.
    fn line(&self, group: ItemSet) -> Option<Line> {
        self.book.cells.as_ref()?;
        let line = Cells::line(self.cells(group))?;
        let is_longer = |other: GridItem| {
            group >> other & 1 == 0 && Cells::line(self.cells(group | 1 << other)) == Some(line)
        };
        (!self.layout.variables().any(is_longer)).then_some(line)
    }

    /// Tells whether the group is a rectangle of cells, and the only one that any of them lies in.
    fn is_box(&self, group: ItemSet) -> bool {
        let is_rectangle = |group: ItemSet| Cells::fill_a_rectangle(self.cells(group));
        let overlaps = |&other: &ItemSet| other != group && other & group != 0 && is_rectangle(other);
        self.book.cells.is_some() && is_rectangle(group) && !self.layout.groups.iter().any(overlaps)
    }

    fn names(&self, items: impl Iterator<Item = GridItem>) -> Vec<String> {
        items.map(|item| self.book.name(&self.layout.items[item])).collect()
    }

    fn mention(&self, item: GridItem) -> String {
        self.book.mention(&self.layout.items[item])
    }

    fn all(&self, items: ItemSet) -> String {
        joined(members(items).map(|item| self.mention(item)).collect(), "and")
    }

    fn any(&self, items: ItemSet) -> String {
        if items == 0 {
            "nothing".into()
        } else {
            joined(members(items).map(|item| self.mention(item)).collect(), "or")
        }
    }

    /// Words some facts. A cross that one of the other facts makes goes without saying.
    pub fn facts(&self, facts: &[Fact]) -> String {
        let is_implied = |fact: Fact| {
            facts.iter().any(|&other| other != fact && self.layout.marks(other).any(|mark| mark == fact))
        };
        let pairing =
            |fact: &Fact| (self.layout.items[fact.a].clone(), self.layout.items[fact.b].clone(), fact.same);
        self.book.facts(&Vec::from_iter(facts.iter().filter(|&&fact| !is_implied(fact)).map(pairing)))
    }

    /// Returns the facts that an argument starts from. Crosses are hard to remember, so they come with their steps.
    fn known(&self, uses: &[Fact]) -> Option<String> {
        let crosses: Vec<Fact> = uses.iter().copied().filter(|fact| !fact.same).collect();
        // What is said of one thing need not be said again under its other name.
        let repeats = |(at, fact): (usize, &Fact)| {
            let says_it = |earlier: &Fact| {
                self.paired
                    .iter()
                    .any(|one| earlier.items() ^ fact.items() == one.items() && !uses.contains(one))
            };
            fact.same && uses[..at].iter().any(|earlier| earlier.same && says_it(earlier))
        };
        let said =
            Vec::from_iter(uses.iter().enumerate().filter(|&each| !repeats(each)).map(|(_, fact)| *fact));
        (!uses.is_empty()).then(|| self.facts(&said) + &self.cited(&crosses))
    }

    /// Returns the earlier steps that gave these facts.
    fn cited(&self, facts: &[Fact]) -> String {
        let mut steps: Vec<usize> = facts.iter().filter_map(|fact| self.sources.get(fact).copied()).collect();
        steps.sort_unstable();
        steps.dedup();
        let numbers = steps.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
        match steps.len() {
            0 => String::new(),
            1 => format!(" (step {numbers})"),
            _ => format!(" (steps {numbers})"),
        }
    }
}
