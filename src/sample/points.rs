//! The points of a domain, smallest first, and comparing values at them.

use itertools::Itertools;

use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Name, Point, Relation};
use crate::trusted::kernel::Value;

/// Real values to try, simplest first, as numerator and denominator.
const SIMPLE_REALS: [(i64, i64); 24] = [
    (0, 1),
    (1, 1),
    (2, 1),
    (-1, 1),
    (1, 2),
    (3, 1),
    (-2, 1),
    (-1, 2),
    (1, 3),
    (3, 2),
    (-3, 1),
    (5, 1),
    (2, 3),
    (-3, 2),
    (1, 10),
    (-1, 3),
    (10, 1),
    (9, 10),
    (-10, 1),
    (11, 10),
    (-9, 10),
    (100, 1),
    (1, 100),
    (-100, 1),
];

/// The values that one letter is given, in order.
#[derive(Clone, Debug)]
pub struct Axis {
    pub letter: Name,
    values: Values,
}

#[derive(Clone, Debug)]
enum Values {
    /// Outwards from `centre`, so many steps down and up at most.
    Integers {
        centre: Rational,
        below: usize,
        above: usize,
    },
    Listed(Vec<Rational>),
}

impl Axis {
    /// Every value is within the bounds, which may themselves be taken.
    pub fn new(letter: &Name, is_integer: bool, low: Option<Rational>, high: Option<Rational>) -> Self {
        let (low, high) =
            if is_integer { (low.map(|low| low.ceil()), high.map(|high| high.floor())) } else { (low, high) };
        let values = if high.is_some() && low > high {
            Values::Listed(Vec::new())
        } else if is_integer {
            let centre =
                high.iter().fold(low.iter().fold(Rational::ZERO, |a, b| a.max(b.clone())), |a, b| a.min(b.clone()));
            let room = |gap: Option<Rational>| {
                gap.and_then(|gap| gap.to_i64()).map_or(usize::MAX / 4, |gap| gap.clamp(0, 1 << 30) as usize)
            };
            Values::Integers {
                below: room(low.map(|low| &centre - low)),
                above: room(high.map(|high| high - &centre)),
                centre,
            }
        } else if low.is_none() && high.is_none() {
            Values::Listed(SIMPLE_REALS.iter().map(|&(top, bottom)| Rational::new(top, bottom)).collect())
        } else {
            let simple = SIMPLE_REALS.iter().map(|&(top, bottom)| Rational::new(top, bottom));
            let near_low = low.iter().flat_map(|low| simple.clone().take(12).map(move |step| low + step));
            let near_high = high.iter().flat_map(|high| simple.clone().take(12).map(move |step| high - step));
            let between = low
                .iter()
                .zip(&high)
                .flat_map(|(low, high)| [2, 3, 10].map(|parts| low + (high - low) / Rational::from(parts)));
            let is_inside =
                |value: &Rational| low.iter().all(|low| low <= value) && high.iter().all(|high| value <= high);
            Values::Listed(
                simple.clone().chain(between).chain(near_low).chain(near_high).filter(is_inside).unique().collect(),
            )
        };
        Self { letter: letter.clone(), values }
    }

    fn len(&self) -> usize {
        match &self.values {
            Values::Integers { below, above, .. } => below + above + 1,
            Values::Listed(values) => values.len(),
        }
    }

    /// The value at a place before [`Axis::len`].
    fn value(&self, place: usize) -> Rational {
        match &self.values {
            Values::Listed(values) => values[place].clone(),
            Values::Integers { centre, below, above } => {
                let both_ways = *below.min(above);
                let (distance, is_up) = if place <= 2 * both_ways {
                    (place.div_ceil(2), place % 2 == 1)
                } else {
                    (place - both_ways, above > below)
                };
                centre + Rational::from(if is_up { distance as i64 } else { -(distance as i64) })
            }
        }
    }
}

/// Every point of the axes, by the total of the places of its values.
pub fn by_size(axes: Vec<Axis>) -> impl Iterator<Item = Point> {
    let last: Vec<usize> = axes.iter().map(|axis| axis.len().saturating_sub(1)).collect();
    let first = axes.iter().all(|axis| axis.len() > 0).then(|| vec![0; axes.len()]);
    let places = std::iter::successors(first, move |places| next_places(places, &last));
    places.map(move |places| {
        axes.iter().zip(places).map(|(axis, place)| (axis.letter.clone(), axis.value(place))).collect()
    })
}

/// The next list of places with the same total or, after the last such, the first with the next total.
fn next_places(places: &[usize], last: &[usize]) -> Option<Vec<usize>> {
    let mut next = places.to_vec();
    let mut carried = 0;
    let raised = (0..places.len()).rev().find(|&axis| {
        let can_rise = carried > 0 && places[axis] < last[axis];
        carried += if can_rise { 0 } else { places[axis] };
        can_rise
    });
    let mut spare = raised.map_or(carried + 1, |_| carried - 1);
    raised.inspect(|&axis| next[axis] += 1);
    for axis in (raised.map_or(0, |axis| axis + 1)..places.len()).rev() {
        next[axis] = spare.min(last[axis]);
        spare -= next[axis];
    }
    (spare == 0).then_some(next)
}

/// How two values compare, if that is certain.
pub fn compare(left: &Value, relation: Relation, right: &Value) -> Option<bool> {
    let (is_below, is_above) = (left.high() < right.low(), left.low() > right.high());
    let is_equal = left.exact().is_some() && left == right;
    if relation == Relation::Divides {
        let (divisor, dividend) = left.exact().zip(right.exact())?;
        return Some(divisor.is_integer() && dividend.is_integer() && dividend.modulo(divisor).is_zero());
    }
    (is_below || is_above || is_equal).then_some(match relation {
        Relation::Eq | Relation::Approx | Relation::Divides => is_equal,
        Relation::Ne => !is_equal,
        Relation::Lt => is_below,
        Relation::Le => !is_above,
        Relation::Gt => is_above,
        Relation::Ge => !is_below,
    })
}
