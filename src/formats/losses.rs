//! Names what a format cannot hold of a record, by comparing it with what comes back from that format.

use std::collections::BTreeMap;

use crate::{
    game::{Annotation, Game},
    setup::{Opening, Seat},
    store::Record,
    text::counted,
};

/// What `record` has and its `copy` lacks, each thing in a few words.
pub fn losses(record: &Record, copy: &Record) -> Vec<String> {
    let (game, setup) = (&record.game, &record.setup);
    let mut losses = Vec::new();
    let kept = census(&copy.game);
    for (noun, count) in census(game) {
        let lost = count.saturating_sub(kept.get(noun).copied().unwrap_or(0));
        losses.extend((lost > 0).then(|| counted(lost, noun)));
    }
    let is_result_kept = game.outcome() == copy.game.outcome();
    let others = [
        (!is_result_kept, "the result"),
        (is_result_kept && game.ending() != copy.game.ending(), "how the game ended"),
        (setup.names != copy.setup.names, "the players' names"),
        (setup.seats.iter().any(Seat::is_computer), "which side the computer played"),
        (!setup.clock.is_off(), "the clock"),
        (setup.opening != Opening::Free, "the choices of the opening"),
        (!record.extra.is_empty(), "other programs' keys"),
    ];
    losses.extend(others.into_iter().filter(|&(is_lost, _)| is_lost).map(|(_, it)| it.to_owned()));
    for (detail, text) in &record.details {
        if copy.details.get(detail).map(|kept| kept.trim()) != Some(text.trim()) {
            losses.push(detail.in_words());
        }
    }
    losses
}

/// How many things of each kind `game` holds beside its own moves, by their noun.
fn census(game: &Game) -> BTreeMap<&'static str, usize> {
    let mut counts = BTreeMap::from([("variation", game.variation_count())]);
    let mut count = |noun| *counts.entry(noun).or_default() += 1;
    for node in game.nodes() {
        if game.annotations(node).any(|annotation| matches!(annotation, Annotation::Comment(_))) {
            count("comment");
        }
        if node != game.cursor() && game.declared_at(node).is_some() {
            count("side line's result");
        }
        for annotation in game.annotations(node) {
            count(match annotation {
                Annotation::Comment(_) => continue,
                Annotation::Label(..) => "label",
                Annotation::Shape(..) => "mark",
                Annotation::Quality(_) => "judgement",
                Annotation::Time(_) => "move time",
                Annotation::Foreign(_) => "other SGF field",
                Annotation::Unplayable(_) => "unplayable line",
            });
        }
    }
    counts
}
