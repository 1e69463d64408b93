//! Prime factors, by trial division.

use itertools::Itertools;

/// Trial division stops here, which settles every number below its square.
const LARGEST_TRIAL: i64 = 1_000_000;

/// The primes of a positive number with their powers, unless it has a factor too large to settle.
pub fn primes(number: i64) -> Option<Vec<(i64, i64)>> {
    let (mut rest, mut all, mut trial) = (number, Vec::new(), 2);
    while trial * trial <= rest {
        (trial <= LARGEST_TRIAL).then_some(())?;
        if rest % trial == 0 {
            rest /= trial;
            all.push(trial);
        } else {
            trial += 1;
        }
    }
    all.extend((rest > 1).then_some(rest));
    Some(all.into_iter().dedup_with_count().map(|(count, prime)| (prime, count as i64)).collect())
}

pub fn is_prime(number: i64) -> bool {
    primes(number).is_some_and(|all| all == [(number, 1)])
}
