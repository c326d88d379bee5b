//! What a formula still asks of its open variables, as part of a key. Of a sum it keeps only the running total,
//! so all the choices that reach one total are counted together.

use num_traits::ToPrimitive;

use crate::constraint::{Addend, Atom, Bits, Domains, Factor, IdList, Total};

/// Two positions with the same open variables, domains and residue give the formula the same values.
pub fn push_residue<B: Bits>(key: &mut Vec<u64>, formula: &Factor<B>, domains: &Domains<B>) {
    formula.for_each_atom(&mut |atom| {
        let verdict = domains.test(atom);
        key.push(verdict.map_or(2, u64::from));
        match atom {
            _ if verdict.is_some() => {}
            Atom::Compare(_, total) => push_total(key, total, domains),
            _ => {
                let mut vars = IdList::new();
                atom.push_variables(&mut vars);
                key.extend(vars.into_iter().map(|var| domains.of[var].lowest() as u64));
            }
        }
    });
}

fn push_total<B: Bits>(key: &mut Vec<u64>, total: &Total<Factor<B>>, domains: &Domains<B>) {
    let mut known = 0i128;
    for ((coefficient, term), number) in total.terms.iter().zip(1..) {
        let value = || domains.term_bounds(term)?.as_point()?.checked_mul(coefficient.to_i128()?);
        match (value().and_then(|value| known.checked_add(value)), term) {
            (Some(sum), _) => known = sum,
            (None, Addend::Value(var)) if !domains.of[*var].is_single() => {}
            (None, Addend::Value(var)) => key.extend([number, domains.of[*var].lowest() as u64]),
            (None, Addend::Truth(condition)) => {
                key.push(number);
                push_residue(key, condition, domains);
            }
            (None, _) => {
                key.push(number);
                term.parts().iter().for_each(|part| push_total(key, part, domains));
            }
        }
    }
    key.extend([0, known as u64, (known >> 64) as u64]);
}
