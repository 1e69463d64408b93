//! A count as a table by its first letter, the size: `3×5 = 15`, `2×4 = 8`, `1×3 = 3`.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::json;

use super::Expander;
use crate::commands::{Fault, numeric};
use crate::output::print::Math;
use crate::output::render::{Block, Table, prose};
use crate::terms::order::InOrder;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Expr, Name, Node, Relation};
use crate::trusted::kernel;
use crate::trusted::limits::EXPANDED_ROWS;

/// The sizes that are shown unless more are asked for.
const SIZE_ROWS: usize = 100;

/// Letters that the conditions tie together, with those conditions. Different groups are chosen independently.
type Group = (Vec<Name>, Vec<Chain>);

impl Expander<'_> {
    pub(super) fn count(&mut self, count: &Expr, names: &[Name], conditions: &[Chain]) -> Result<(), Fault> {
        let Some((size, others)) = names.split_first() else { return Ok(()) };
        let total = self.whole_number(count)?;
        let links = conditions
            .iter()
            .flat_map(Chain::links)
            .map(|(left, relation, right)| Chain::new(left.clone(), relation, right.clone()));
        let (groups, on_size_alone) = independent_groups(others, links);

        // The total is known, so the search outwards from 0 can stop when every point is accounted for.
        let (mut rows, mut found) = (Vec::new(), Rational::ZERO);
        for value in (0..=EXPANDED_ROWS as i64).flat_map(|distance| [distance, -distance]).skip(1) {
            if found == total || rows.len() == self.rows.unwrap_or(SIZE_ROWS) {
                break;
            }
            let ways = self.ways(size, value, &groups, &on_size_alone)?;
            let product = ways.iter().fold(Rational::ONE, |product, ways| product * ways);
            if !product.is_zero() {
                found = found + &product;
                rows.push((value, ways, product));
            }
        }
        rows.sort();

        self.records.push(vec![size.to_string(), "count".into(), "running total".into()]);
        let mut table = Table::new(vec![size.into(), "count".into(), "running total".into()], Vec::new());
        let (mut terms, mut so_far) = (Vec::new(), Rational::ZERO);
        for (value, ways, product) in rows {
            so_far = so_far + &product;
            let factors = Expr::mul_all(ways.iter().map(Expr::number));
            let working = if ways.len() > 1 { Math::from(&factors).then(Relation::Eq) } else { Math::default() };
            table.rows.push(vec![Expr::int(value).into(), working.then(&product).into(), (&so_far).into()]);
            let [at, count, partial] = [value.to_string(), product.to_string(), so_far.to_string()];
            terms.push(json!({"at": at, "term": factors.to_string(), "value": count, "partial": partial}));
            self.record(vec![at, count, partial])?;
        }
        table.rows.extend((found != total).then(|| vec![Math::symbol('⋮').into()]));
        self.page.paragraph(count);
        self.page.push(Block::Table(table));
        self.page.paragraph(prose!["Total ", Math::from(Relation::Eq).then(&total)]);
        self.json.push(
            json!({"expression": count.to_string(), "index": &**size, "terms": terms, "total": total.to_string()}),
        );
        Ok(())
    }

    fn whole_number(&self, count: &Expr) -> Result<Rational, Fault> {
        let value = numeric::evaluate(count, &self.setting.definitions, numeric::BITS, self.budget);
        self.budget.spend(0)?;
        let unbounded = || {
            Fault::new("this count could not be worked out")
                .hint("its conditions must be linear, and bound every letter")
        };
        value.ok().and_then(|value| value.exact().cloned()).ok_or_else(unbounded)
    }

    /// For one size, the number of ways to choose each group, smallest first.
    fn ways(&self, size: &Name, value: i64, groups: &[Group], on_size_alone: &[Chain]) -> Result<Vec<Rational>, Fault> {
        let at_size = |chain: &Chain| chain.map(|side| side.substitute(size, &Expr::int(value)));
        for condition in on_size_alone {
            if !kernel::holds(&at_size(condition), &self.setting.definitions, &Default::default(), self.budget)? {
                return Ok(vec![Rational::ZERO]);
            }
        }
        let count = |(names, conditions): &Group| {
            Expr::new(Node::Count(names.clone(), conditions.iter().map(at_size).collect()))
        };
        let ways: Vec<_> = groups.iter().map(|group| self.whole_number(&count(group))).try_collect()?;
        Ok(ways.into_iter().in_order().collect())
    }
}

/// The groups, and the conditions that name none of the letters.
fn independent_groups(letters: &[Name], links: impl Iterator<Item = Chain>) -> (Vec<Group>, Vec<Chain>) {
    let mut groups: Vec<Group> = letters.iter().map(|letter| (vec![letter.clone()], Vec::new())).collect();
    let mut apart = Vec::new();
    for link in links {
        let named: BTreeSet<Name> = link.sides().flat_map(Expr::letters).collect();
        let tied = groups.extract_if(.., |(names, _)| names.iter().any(|name| named.contains(name)));
        match tied.reduce(|joined, next| ([joined.0, next.0].concat(), [joined.1, next.1].concat())) {
            Some((names, conditions)) => groups.push((names, [conditions, vec![link]].concat())),
            None => apart.push(link),
        }
    }
    (groups, apart)
}
