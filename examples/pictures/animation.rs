//! A whole game as an animated picture.

use std::{
    collections::BTreeMap,
    fmt::Write,
    time::{Duration, Instant},
};

use crate::{
    support::{Home, Pty},
    svg,
};

const COLUMNS: u16 = 80;
const ROWS: u16 = 24;

/// Keys, and the milliseconds for which to watch what follows: the cube won from
/// the centre against `classic`, and then turned.
#[rustfmt::skip]
const SCRIPT: &[(&str, u64)] = &[
    ("", 900), ("\r", 1100), ("k", 200), ("h", 200), ("h", 200), ("h", 300), ("\r", 1100),
    ("c", 1200), ("y", 2200), ("l", 300), ("l", 300), ("l", 900), ("\r", 2000),
    ("20\r", 1800), ("l", 200), ("l", 200), ("l", 200), ("l", 2000),
];

pub fn record(home: &Home) -> String {
    let command = home.builder(&home.program, "play --board 3x3x3 --seed 1");
    let mut game = Pty::spawn(command, COLUMNS, ROWS);
    game.until("help");

    // Each distinct row of the screen, with the moments at which it comes and goes.
    let mut rows: BTreeMap<String, Vec<f32>> = BTreeMap::new();
    let mut shown = vec![String::new(); ROWS.into()];
    let start = Instant::now();
    for &(keys, watch) in SCRIPT {
        let end = Instant::now() + Duration::from_millis(watch);
        game.send(keys);
        while Instant::now() < end {
            std::thread::sleep(Duration::from_millis(40));
            while game.read(Duration::from_millis(5)) {}
            let now = start.elapsed().as_secs_f32();
            for (row, old) in (0..).zip(&mut shown) {
                let new = svg::row(game.screen(), row);
                if new != *old {
                    rows.entry(std::mem::replace(old, new.clone())).or_default().push(now);
                    rows.entry(new).or_default().push(now);
                }
            }
        }
    }
    assert!(game.screen().contents().contains("X wins"), "{}", game.screen().contents());
    rows.remove("");
    svg::document(game.screen(), &timed_rows(&rows, start.elapsed().as_secs_f32()))
}

/// A viewer that does not animate shows the last frame.
fn timed_rows(rows: &BTreeMap<String, Vec<f32>>, length: f32) -> String {
    let mut svg = String::new();
    for (row, moments) in rows {
        let times: String =
            moments.iter().map(|moment| format!(";{:.3}", moment / length)).collect();
        let values: String = [";1", ";0"].into_iter().cycle().take(moments.len()).collect();
        let _ = writeln!(
            svg,
            "<g opacity='{}'><animate attributeName='opacity' calcMode='discrete' dur='{length:.1}s' \
             repeatCount='indefinite' keyTimes='0{times}' values='0{values}'/>{row}</g>",
            moments.len() % 2
        );
    }
    svg
}
