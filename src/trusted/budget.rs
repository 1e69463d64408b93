//! How much work a job may do. The library has no clock, so the caller passes one in.

use std::cell::Cell;
use std::rc::Rc;

use crate::trusted::limits::Limit;

/// Steps between two looks at the clock.
const CLOCK_INTERVAL: u64 = 4096;

/// A shared allowance of steps, each about one operation on small numbers. Clones draw on the same allowance.
#[derive(Clone)]
pub struct Budget {
    meter: Rc<Meter>,
    last_step: u64,
}

struct Meter {
    spent: Cell<u64>,
    next_look: Cell<u64>,
    expired: Cell<bool>,
    time_is_up: Box<dyn Fn() -> bool>,
}

impl Budget {
    /// A budget that ends when `time_is_up` first answers true.
    pub fn until(time_is_up: impl Fn() -> bool + 'static) -> Self {
        let meter = Meter {
            spent: Cell::new(0),
            next_look: Cell::new(CLOCK_INTERVAL),
            expired: Cell::new(false),
            time_is_up: Box::new(time_is_up),
        };
        Self { meter: Rc::new(meter), last_step: u64::MAX }
    }

    /// A budget of so many steps, the same on every machine.
    pub fn steps(steps: u64) -> Self {
        Self::until(|| false).at_most(steps)
    }

    /// A share of this budget: what it spends is spent here too.
    pub fn at_most(&self, steps: u64) -> Self {
        Self { meter: self.meter.clone(), last_step: self.last_step.min(self.spent().saturating_add(steps)) }
    }

    /// The steps spent so far, by this budget and all that share with it.
    pub fn spent(&self) -> u64 {
        self.meter.spent.get()
    }

    /// Records some work, and fails once the steps or the time have run out.
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<(), Limit> {
        let (meter, spent) = (&*self.meter, self.spent().saturating_add(steps));
        if spent >= meter.next_look.get() || spent > self.last_step || meter.expired.get() {
            return self.spend_at_a_limit(steps);
        }
        meter.spent.set(spent);
        Ok(())
    }

    #[cold]
    fn spend_at_a_limit(&self, steps: u64) -> Result<(), Limit> {
        let meter = &*self.meter;
        // Work that is refused is not done, so a share never costs the whole more than it was given.
        let spent = self.spent().saturating_add(steps).min(self.last_step.saturating_add(1)).max(self.spent());
        meter.spent.set(spent);
        if spent >= meter.next_look.get() && !meter.expired.get() {
            meter.next_look.set(spent.saturating_add(CLOCK_INTERVAL));
            meter.expired.set((meter.time_is_up)());
        }
        match (meter.expired.get(), spent > self.last_step) {
            (true, _) => Err(Limit::Time),
            (_, true) => Err(Limit::Steps),
            _ => Ok(()),
        }
    }
}

impl Default for Budget {
    /// Enough steps for some seconds of work.
    fn default() -> Self {
        Self::steps(200_000_000)
    }
}
