//! What the monkey does, as steps that print to a script and parse back.

use std::{fmt, str::FromStr};

use crate::keys::Key;

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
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
    /// Checks that Esc, pressed often enough, leads to the menu.
    Escape,
    /// Checks that the quit key, pressed often enough, ends the program.
    Quit,
}

impl Step {
    /// Whether this is something that a person does to the program.
    pub fn is_input(&self) -> bool {
        matches!(
            self,
            Step::Key(_) | Step::Click(..) | Step::Drag(..) | Step::Paste(_) | Step::Resize(..)
        )
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Step::Config(line) => write!(f, "config {line}"),
            Step::Block(folder) => write!(f, "block {folder}"),
            Step::Run(args) => write!(f, "run {args}"),
            Step::Key(key) => write!(f, "key {key}"),
            Step::Click(x, y) => write!(f, "click {x},{y}"),
            Step::Drag(x, y) => write!(f, "drag {x},{y}"),
            Step::Paste(text) => write!(f, "paste {}", serde_json::Value::from(text.as_str())),
            Step::Resize(width, height) => write!(f, "resize {width},{height}"),
            Step::Wait(millis) => write!(f, "wait {millis}"),
            Step::Work => f.write_str("work"),
            Step::Friend(seed) => write!(f, "friend {seed}"),
            Step::Escape => f.write_str("escape"),
            Step::Quit => f.write_str("quit"),
        }
    }
}

impl FromStr for Step {
    type Err = String;

    fn from_str(line: &str) -> Result<Step, String> {
        let (word, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let pair = |step: fn(u16, u16) -> Step| crate::text::pair(rest).map(|(a, b)| step(a, b));
        let step = match word {
            "config" => Some(Step::Config(rest.to_owned())),
            "block" => Some(Step::Block(rest.to_owned())),
            "run" => Some(Step::Run(rest.to_owned())),
            "key" => rest.parse().ok().map(Step::Key),
            "click" => pair(Step::Click),
            "drag" => pair(Step::Drag),
            "paste" => serde_json::from_str(rest).ok().map(Step::Paste),
            "resize" => pair(Step::Resize),
            "wait" => rest.parse().ok().map(Step::Wait),
            "work" => Some(Step::Work),
            "friend" => rest.parse().ok().map(Step::Friend),
            "escape" => Some(Step::Escape),
            "quit" => Some(Step::Quit),
            _ => None,
        };
        step.ok_or_else(|| format!("not a step: {line}"))
    }
}

pub fn print(steps: &[Step]) -> String {
    steps.iter().map(|step| format!("{step}\n")).collect()
}

pub fn parse(script: &str) -> Vec<Step> {
    script
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(|line| line.parse().unwrap())
        .collect()
}

/// Leaves out ever shorter runs of steps, for as long as the rest still `fails`.
pub fn shrink(mut steps: Vec<Step>, mut fails: impl FnMut(&[Step]) -> bool) -> Vec<Step> {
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
