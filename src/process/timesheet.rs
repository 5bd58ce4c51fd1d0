//! Splits the time of one move into what the player is charged for, and what it is not.
//!
//! The kernel counts how long each thread has run and how long it has waited for a core. Whatever
//! is left of an interval was spent asleep. But a wait shows in the count only once it is over, so
//! while a thread is ready to run, the rest of the interval stays in doubt until the next look.

use std::time::Duration;

use super::link::{Activity, State};

/// A referee that wakes later than this, and not for want of a core, has been suspended.
const USUAL_LATENESS: Duration = Duration::from_millis(5);
/// The same where timers are late by design, to save power.
const LATENESS_OF_LATE_TIMERS: Duration = Duration::from_millis(250);
/// A scheduler may resume the referee this long before it resumes the players.
const TIME_TO_RESUME_ALL: Duration = Duration::from_secs(1);
/// A slow disk is the machine's doing, but a player must not be able to wait on one for ever.
const MOST_TIME_ON_DISK: Duration = Duration::from_secs(10);
/// A player is starved once it has queued for this long, and this many times its own time.
const STARVED_AFTER: Duration = Duration::from_secs(10);
const STARVED_RATIO: u32 = 50;

/// The time from one look at a player to the next.
#[derive(Clone, Copy)]
pub struct Interval {
    pub length: Duration,
    /// The length that the referee meant it to have.
    pub planned: Duration,
}

#[derive(Default)]
pub struct Timesheet {
    has_had_a_look: bool,
    elapsed: Duration,
    /// The time before the first look. No count covers it, so it is taken for running.
    opening: Duration,
    ran: Duration,
    slept: Duration,
    /// The player was stopped, and the referee was not.
    stopped: Duration,
    in_doubt: Duration,
    suspended: Duration,
    on_disk: Duration,
    /// The waits that were seen, and that its own running cannot account for.
    waited_for_others: Duration,
    /// The running time of the player's children that have ended, and how much of it looks saw.
    ended_ran: Duration,
    ended_ran_seen: Duration,
    is_blind: bool,
}

/// How a move's time was spent. The three add up to its time on the wall clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spent {
    pub ran: Duration,
    pub slept: Duration,
    pub waited: Duration,
}

/// What a player did for most of the time that it was charged.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Occupation {
    #[default]
    Computing,
    Sleeping,
    Stopped,
}

impl Timesheet {
    pub fn is_blank(&self) -> bool {
        !self.has_had_a_look
    }

    pub fn add(&mut self, interval: Interval, activity: &Activity) {
        self.is_blind = activity.state == State::Unknown;
        if self.is_blank() {
            return self.open(interval, activity);
        }
        self.elapsed += interval.length;
        self.ended_ran += activity.ended_ran;
        self.ended_ran_seen += activity.ended_ran_seen;

        let suspended = suspended(interval, activity);
        self.suspended += suspended;
        // Threads that took turns on a core and then slept were waiting for each other.
        let waited = if activity.state == State::Asleep {
            activity.waited_for_others
        } else {
            activity.waited
        };
        let explained = activity.ran + waited + activity.waited_for_referee + suspended;
        let to_explain = self.in_doubt + interval.length;
        // A wait that is too long for its interval began before the first look.
        let excess = explained.saturating_sub(to_explain);
        let waited_before_first_look = excess.min(waited);
        self.opening = self.opening.saturating_sub(waited_before_first_look);
        let mut rest = to_explain.saturating_sub(explained);
        self.waited_for_others += activity.waited_for_others;
        if activity.is_queueing {
            self.waited_for_others += rest.min(interval.length);
        }
        if activity.has_turnover && self.has_to_queue() {
            // The waits of threads that have ended are in no count. What the player is doing at this
            // look is the best guess at what it did since the last.
            rest = if activity.state >= State::Ready {
                Duration::ZERO
            } else {
                rest.min(interval.length)
            };
        }
        self.assign(rest, interval, activity.state);

        if activity
            .since_resumed
            .is_some_and(|time| time <= interval.length.max(TIME_TO_RESUME_ALL))
        {
            self.suspended += std::mem::take(&mut self.stopped);
        }
        // Threads that run side by side are never charged more than the wall clock shows.
        let awake = self.elapsed.saturating_sub(self.opening + self.slept + self.stopped);
        self.ran = (self.ran + activity.ran).min(awake);
    }

    /// For the look that follows an answer. The player ran to give that, so each wait before it is
    /// over and counted, and what no count explains was sleep.
    pub fn add_last(&mut self, interval: Interval, activity: &Activity) {
        self.add(interval, activity);
        if activity.state == State::Ready && !activity.has_turnover {
            self.slept += std::mem::take(&mut self.in_doubt);
        }
    }

    /// Whether the machine is busy enough for waits to matter.
    fn has_to_queue(&self) -> bool {
        self.waited_for_others > self.ran / 10
    }

    /// The first look only sets the counts to start from.
    fn open(&mut self, interval: Interval, activity: &Activity) {
        self.has_had_a_look = true;
        self.elapsed = interval.length;
        let is_all_charged = activity.has_late_timers && suspended(interval, activity).is_zero();
        let charged =
            if is_all_charged { interval.length } else { interval.length.min(interval.planned) };
        self.suspended = interval.length - charged;
        match activity.state {
            State::Asleep => self.slept = charged,
            _ => self.opening = charged,
        }
    }

    /// Decides what the time that no count explains was spent on.
    fn assign(&mut self, rest: Duration, interval: Interval, state: State) {
        let earlier_doubt = std::mem::take(&mut self.in_doubt);
        match state {
            State::ReadyThroughout => self.in_doubt = earlier_doubt.min(rest),
            State::Ready => {
                // The wait that is still going on cannot have begun before the last look.
                self.in_doubt = rest.min(interval.length);
                self.slept += rest - self.in_doubt;
            }
            State::OnDisk if self.on_disk < MOST_TIME_ON_DISK => self.on_disk += rest,
            State::Stopped => self.stopped += rest,
            State::Asleep | State::OnDisk | State::Unknown => self.slept += rest,
        }
    }

    fn spent(&self) -> Spent {
        let ran_seen = self.opening + self.ran;
        let slept_seen = self.slept + self.stopped;
        // A child that came and went between two looks made its parent seem asleep. The kernel keeps
        // its running time. It is taken to have queued for a core as much as the others did.
        let ran_unseen = self.ended_ran.saturating_sub(self.ended_ran_seen);
        let queued_per_run = self.queued().div_duration_f64(ran_seen.max(Duration::from_millis(1)));
        let slept = slept_seen.saturating_sub(ran_unseen.mul_f64(1.0 + queued_per_run));
        let ran = (ran_seen + ran_unseen).min(self.elapsed.saturating_sub(slept));
        Spent { ran, slept, waited: self.elapsed.saturating_sub(ran + slept) }
    }

    /// The time that it is known to have waited for a core.
    fn queued(&self) -> Duration {
        let charged = self.opening + self.ran + self.slept + self.stopped;
        self.elapsed.saturating_sub(charged + self.suspended + self.on_disk)
    }

    pub fn charged(&self) -> Duration {
        let Spent { ran, slept, .. } = self.spent();
        ran + slept
    }

    /// `None` where the system does not tell running from sleeping.
    pub fn known_spending(&self) -> Option<Spent> {
        (!self.is_blind).then(|| self.spent())
    }

    pub fn main_occupation(&self) -> Occupation {
        match self.known_spending() {
            Some(_) if self.stopped > self.ran => Occupation::Stopped,
            Some(Spent { ran, slept, .. }) if slept > ran => Occupation::Sleeping,
            _ => Occupation::Computing,
        }
    }

    pub fn is_starved(&self) -> bool {
        self.queued() > STARVED_AFTER.max(self.charged() * STARVED_RATIO)
    }
}

/// How much of an interval the referee was itself kept from running, other than by a queue.
fn suspended(interval: Interval, activity: &Activity) -> Duration {
    if activity.since_resumed.is_some_and(|time| time <= interval.length) {
        return interval.length;
    }
    // A frozen container or a paused virtual machine sends no signal.
    let lateness = interval.length.saturating_sub(interval.planned + activity.referee_busy);
    let usual = if activity.has_late_timers { LATENESS_OF_LATE_TIMERS } else { USUAL_LATENESS };
    if lateness > usual { lateness } else { Duration::ZERO }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    fn did(ran: u64, waited: u64, state: State) -> Activity {
        let (ran, waited) = (ms(ran), ms(waited));
        Activity { ran, waited, waited_for_others: waited, state, ..Activity::default() }
    }

    /// A first look after 5 ms that finds the player ready, and then one every 20 ms.
    fn sheet(looks: impl IntoIterator<Item = Activity>) -> Timesheet {
        let mut sheet = Timesheet::default();
        sheet.add(Interval { length: ms(5), planned: ms(5) }, &did(0, 0, State::Ready));
        for activity in looks {
            sheet.add(Interval { length: ms(20), planned: ms(20) }, &activity);
        }
        sheet
    }

    fn ran_slept_waited(sheet: &Timesheet) -> [u128; 3] {
        let Spent { ran, slept, waited } = sheet.spent();
        [ran, slept, waited].map(|time| time.as_millis())
    }

    #[test]
    fn running_and_sleeping_are_charged_and_queueing_is_not() {
        let looks = [did(20, 0, State::Ready), did(2, 8, State::Asleep), did(4, 16, State::Ready)];
        assert_eq!(ran_slept_waited(&sheet(looks)), [31, 10, 24]);
    }

    #[test]
    fn a_wait_that_is_not_yet_counted_is_not_taken_for_sleep() {
        let unseen = [did(5, 0, State::Ready), did(0, 0, State::ReadyThroughout)];
        assert_eq!(ran_slept_waited(&sheet(unseen)), [10, 0, 35]);
        // It turns out to have slept after all.
        let slept = [did(5, 0, State::Ready), did(0, 0, State::Asleep)];
        assert_eq!(ran_slept_waited(&sheet(slept)), [10, 35, 0]);
    }

    #[test]
    fn a_nap_is_charged_though_the_player_is_still_ready_just_after_its_answer() {
        let mut sheet = sheet([]);
        sheet.add_last(Interval { length: ms(4), planned: ms(5) }, &did(1, 1, State::Ready));
        assert_eq!(ran_slept_waited(&sheet), [6, 2, 1]);
    }

    #[test]
    fn waiting_behind_its_own_threads_is_charged_by_the_wall_clock() {
        assert_eq!(sheet([did(40, 280, State::Ready); 10]).ran, ms(205));
        let burst = Activity { waited_for_others: ms(0), ..did(8, 60, State::Asleep) };
        assert_eq!(sheet([burst; 10]).charged(), ms(205));
    }

    #[test]
    fn a_stop_is_excused_only_if_the_referee_was_stopped_too() {
        let stopped = did(0, 0, State::Stopped);
        assert_eq!(sheet([stopped; 3]).charged(), ms(65));
        let resumed = Activity { since_resumed: Some(ms(1)), ..stopped };
        let soon_after = Activity { since_resumed: Some(ms(21)), ..stopped };
        assert_eq!(sheet([stopped, resumed, soon_after]).charged(), ms(5));
    }

    #[test]
    fn a_freeze_without_a_signal_is_excused_even_where_nothing_else_can_be_told() {
        for state in [State::Asleep, State::Unknown] {
            let mut sheet = sheet([]);
            sheet.add(Interval { length: ms(60_000), planned: ms(20) }, &did(0, 0, state));
            assert_eq!(sheet.charged(), ms(25));
            assert!(!sheet.is_starved());
        }
    }

    #[test]
    fn a_late_timer_gives_no_extra_time() {
        let activity = Activity { has_late_timers: true, ..Activity::default() };
        let mut sheet = Timesheet::default();
        for (length, planned) in [(16, 5), (31, 20), (16, 1), (60_000, 20)] {
            sheet.add(Interval { length: ms(length), planned: ms(planned) }, &activity);
        }
        assert_eq!(sheet.charged(), ms(16 + 31 + 16 + 20));
    }

    #[test]
    fn short_lived_children_count_as_running_and_queue_like_the_others() {
        let children = Activity { ended_ran: ms(10), ..did(0, 0, State::Asleep) };
        let looks = [
            did(5, 15, State::Ready),
            did(5, 15, State::Ready),
            children,
            did(0, 0, State::Asleep),
        ];
        assert_eq!(ran_slept_waited(&sheet(looks)), [25, 10, 50]);
    }

    #[test]
    fn the_waits_of_short_lived_threads_are_not_taken_for_sleep_on_a_busy_machine() {
        let look = |waited, state| Activity { has_turnover: true, ..did(4, waited, state) };
        assert_eq!(ran_slept_waited(&sheet([look(2, State::Ready); 10])), [45, 0, 160]);
        assert_eq!(ran_slept_waited(&sheet([look(2, State::Asleep); 10])), [45, 140, 20]);
        assert_eq!(ran_slept_waited(&sheet([look(0, State::Ready); 10])), [45, 140, 20]);
        let queueing = Activity { is_queueing: true, ..look(0, State::Ready) };
        assert_eq!(ran_slept_waited(&sheet([queueing; 10])), [45, 0, 160]);
    }

    #[test]
    fn only_a_long_queue_with_next_to_no_running_is_starvation() {
        assert!(sheet([did(0, 0, State::ReadyThroughout); 600]).is_starved());
        assert!(!sheet([did(0, 0, State::ReadyThroughout); 400]).is_starved());
        assert!(!sheet([did(1, 19, State::Ready); 2000]).is_starved());
    }

    #[test]
    fn a_slow_disk_is_excused_but_not_for_ever() {
        assert_eq!(sheet([did(0, 0, State::OnDisk); 500]).charged(), ms(5));
        assert_eq!(sheet([did(0, 0, State::OnDisk); 510]).charged(), ms(205));
    }
}
