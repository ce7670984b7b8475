//! What the monkey does, as steps that print to a script and parse back.

use std::{fmt, str::FromStr};

use crate::keys::Key;

#[derive(Clone, Debug, PartialEq)]
pub enum MonkeyStep {
    /// Adds a line to `config.toml`.
    Config(String),
    /// Puts a file where a folder of saves should be.
    Block(String),
    /// Ends the program as Ctrl-C does, if it is running, and starts it with these arguments.
    Run(String),
    Key(Key),
    Click(u16, u16),
    Drag(u16, u16),
    Paste(String),
    Resize(u16, u16),
    /// Lets so many milliseconds pass.
    Wait(u64),
    /// Runs the tasks that are waiting.
    Work,
    /// The friend on the other machine does something, by this seed.
    Friend(u64),
    /// Checks that Esc, pressed often enough, leads home.
    Escape,
    /// Checks that the quit key, pressed often enough, ends the program.
    Quit,
}

impl MonkeyStep {
    /// Whether this is something that a person does to the program.
    pub fn is_input(&self) -> bool {
        matches!(
            self,
            MonkeyStep::Key(_)
                | MonkeyStep::Click(..)
                | MonkeyStep::Drag(..)
                | MonkeyStep::Paste(_)
                | MonkeyStep::Resize(..)
        )
    }
}

impl fmt::Display for MonkeyStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            MonkeyStep::Config(line) => write!(f, "config {line}"),
            MonkeyStep::Block(folder) => write!(f, "block {folder}"),
            MonkeyStep::Run(args) => write!(f, "run {args}"),
            MonkeyStep::Key(key) => write!(f, "key {key}"),
            MonkeyStep::Click(x, y) => write!(f, "click {x},{y}"),
            MonkeyStep::Drag(x, y) => write!(f, "drag {x},{y}"),
            MonkeyStep::Paste(text) => {
                write!(f, "paste {}", serde_json::Value::from(text.as_str()))
            }
            MonkeyStep::Resize(width, height) => write!(f, "resize {width},{height}"),
            MonkeyStep::Wait(millis) => write!(f, "wait {millis}"),
            MonkeyStep::Work => f.write_str("work"),
            MonkeyStep::Friend(seed) => write!(f, "friend {seed}"),
            MonkeyStep::Escape => f.write_str("escape"),
            MonkeyStep::Quit => f.write_str("quit"),
        }
    }
}

impl FromStr for MonkeyStep {
    type Err = String;

    fn from_str(line: &str) -> Result<MonkeyStep, String> {
        let (word, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let pair =
            |step: fn(u16, u16) -> MonkeyStep| crate::text::pair(rest).map(|(a, b)| step(a, b));
        let step = match word {
            "config" => Some(MonkeyStep::Config(rest.to_owned())),
            "block" => Some(MonkeyStep::Block(rest.to_owned())),
            "run" => Some(MonkeyStep::Run(rest.to_owned())),
            "key" => rest.parse().ok().map(MonkeyStep::Key),
            "click" => pair(MonkeyStep::Click),
            "drag" => pair(MonkeyStep::Drag),
            "paste" => serde_json::from_str(rest).ok().map(MonkeyStep::Paste),
            "resize" => pair(MonkeyStep::Resize),
            "wait" => rest.parse().ok().map(MonkeyStep::Wait),
            "work" => Some(MonkeyStep::Work),
            "friend" => rest.parse().ok().map(MonkeyStep::Friend),
            "escape" => Some(MonkeyStep::Escape),
            "quit" => Some(MonkeyStep::Quit),
            _ => None,
        };
        step.ok_or_else(|| format!("not a step: {line}"))
    }
}

pub fn print(steps: &[MonkeyStep]) -> String {
    steps.iter().map(|step| format!("{step}\n")).collect()
}

pub fn parse(script: &str) -> Vec<MonkeyStep> {
    script
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(|line| line.parse().unwrap())
        .collect()
}

/// Leaves out ever shorter runs of steps, for as long as the rest still `fails`.
pub fn shrink(
    mut steps: Vec<MonkeyStep>,
    mut fails: impl FnMut(&[MonkeyStep]) -> bool,
) -> Vec<MonkeyStep> {
    let mut length = steps.len().div_ceil(2);
    while length > 0 {
        let (before, mut start) = (steps.len(), 0);
        while start < steps.len() {
            let shorter = [&steps[..start], &steps[steps.len().min(start + length)..]].concat();
            if fails(&shorter) {
                steps = shorter;
            } else {
                start += length;
            }
        }
        if length > 1 || steps.len() == before {
            length /= 2;
        }
    }
    steps
}
