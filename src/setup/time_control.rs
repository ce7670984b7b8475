//! How much time the players have.

use std::{fmt, str::FromStr, time::Duration};

use crate::text::excerpt;

const MOST_MINUTES: f64 = 1440.0;
const MOST_SECONDS: f64 = 3600.0;

/// The time that each player gets, written `5+3`: minutes, and seconds a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeControl {
    #[default]
    Off,
    On {
        base: Duration,
        increment: Duration,
    },
}

impl TimeControl {
    /// The clocks that a screen offers.
    pub const USUAL: [TimeControl; 6] = [
        TimeControl::Off,
        TimeControl::new(1, 1),
        TimeControl::new(3, 2),
        TimeControl::new(5, 3),
        TimeControl::new(10, 5),
        TimeControl::new(20, 10),
    ];

    pub const fn new(minutes: u64, seconds: u64) -> TimeControl {
        TimeControl::On {
            base: Duration::from_secs(60 * minutes),
            increment: Duration::from_secs(seconds),
        }
    }

    pub fn is_off(&self) -> bool {
        *self == TimeControl::Off
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            TimeControl::Off => f.pad("off"),
            TimeControl::On { base, increment } => {
                let [base, increment] = [base, increment].map(|time| time.as_millis() as f64);
                f.pad(&format!("{}+{}", base / 60_000.0, increment / 1000.0))
            }
        }
    }
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<TimeControl, String> {
        if text.trim().eq_ignore_ascii_case("off") {
            return Ok(TimeControl::Off);
        }
        let time = |number: &str, most: f64, unit_ms: f64| {
            let number = number.trim().parse().ok().filter(|n| (0.0..=most).contains(n))?;
            Some(Duration::from_millis((number * unit_ms).round() as u64))
        };
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        match (time(minutes, MOST_MINUTES, 60_000.0), time(seconds, MOST_SECONDS, 1000.0)) {
            (Some(base), Some(increment)) if !base.is_zero() => {
                Ok(TimeControl::On { base, increment })
            }
            _ => Err(format!(
                "\"{}\" is not a clock: write off, or M+S such as 5+3, with minutes over 0 and \
                 up to {MOST_MINUTES}, and up to {MOST_SECONDS} seconds a move",
                excerpt(text)
            )),
        }
    }
}

#[test]
fn a_clock_takes_fractions_and_prints_back() {
    for text in ["5+3", "0.5+0.25", "0.01+0", "1440+3600", "off"] {
        assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), text);
    }
    assert_eq!(" 5 ".parse(), Ok(TimeControl::new(5, 0)));
    for text in ["", "0+3", "-1+0", "5+-1", "nan+0", "inf", "5+3+1", "1441", "5:00"] {
        assert!(text.parse::<TimeControl>().is_err(), "{text}");
    }
}
