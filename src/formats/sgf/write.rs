//! Writes a record as SGF.

use std::collections::HashSet;

use super::{
    tokens::escaped,
    values::{self, colour, point},
};
use crate::{
    formats::export::{CANNOT_HOLD_MOST_LINES, check_usual_flat_board},
    game::{Annotation, Game, Mark, Node, Shape},
    store::Record,
};

struct TreeWriter<'a> {
    game: &'a Game,
    text: String,
    /// The properties of the node that is being written.
    ids: HashSet<&'a str>,
}

pub fn write(record: &Record) -> Result<String, String> {
    check_usual_flat_board(record.setup.board)?;
    // In SGF the game is the first line of the tree.
    let mut game = record.game.clone();
    game.promote();
    let mut writer = TreeWriter { game: &game, text: "(;".to_owned(), ids: HashSet::new() };
    writer.write_root(record)?;
    writer.write_subtree(Node::START, game.start().side());
    Ok(writer.text + ")\n")
}

impl<'a> TreeWriter<'a> {
    fn write_root(&mut self, record: &Record) -> Result<(), String> {
        let game = self.game;
        let board = game.board();
        let (cols, rows) = (board.cols(), board.rows());
        let size = if rows == cols { cols.to_string() } else { format!("{cols}:{rows}") };
        for (id, value) in [("FF", "4"), ("GM", "4"), ("CA", "UTF-8"), ("SZ", &size)] {
            self.write(id, [value]);
        }
        if board.is_scored() {
            return Err(CANNOT_HOLD_MOST_LINES.to_owned());
        }
        if !game.annotations(Node::START).any(|it| foreign_id(it) == Some("RU")) {
            self.write("RU", values::rule_name(board.rule()));
        }
        for mark in Mark::BOTH {
            self.write(
                values::name_id(mark),
                record.setup.names[mark.index()].given().map(escaped),
            );
            let stones = board.cells().filter(|&cell| game.start().mark(cell) == Some(mark));
            self.write(values::stones_id(mark), stones.map(|cell| point(board, cell)));
        }
        if game.is_set_up() {
            self.write("PL", [colour(game.start().side())]);
        }
        for (&detail, text) in &record.details {
            self.write(values::detail_id(detail), [escaped(text)]);
        }
        match game.annotations(game.cursor()).find(|annotation| annotation.is_foreign_result()) {
            Some(result) => self.write_foreign(result),
            None => self.write("RE", game.ending().map(values::result)),
        }
        Ok(())
    }

    /// Writes the annotations of `node`, and every move after it. The recursion is safe, since it
    /// goes no deeper than the board has cells.
    fn write_subtree(&mut self, node: Node, to_move: Mark) {
        let game = self.game;
        self.write_annotations(node);
        let children: Vec<Node> = game.children(node).collect();
        let unplayable = game.annotations(node).filter_map(|annotation| match annotation {
            Annotation::Unplayable(variation) => Some(variation),
            _ => None,
        });
        let branch_count = children.len() + unplayable.clone().count();
        // An empty variation ends the main line, so that moves which were taken back do not
        // pass for the rest of the game.
        let ends_early = node == game.cursor() && branch_count > 0;
        if ends_early {
            self.text += "\n(;)";
        }
        let (open, close) = if branch_count > 1 || ends_early { ("\n(", ")") } else { ("", "") };
        for (&child, cell) in children.iter().zip(game.cells(&children)) {
            self.text += open;
            self.begin_node();
            self.write(colour(to_move), [point(game.board(), cell)]);
            self.write_subtree(child, !to_move);
            self.text += close;
        }
        for variation in unplayable {
            self.text.extend([open, variation, close]);
        }
    }

    fn write_annotations(&mut self, node: Node) {
        let game = self.game;
        let board = game.board();
        if let Some(ending) = game.declared_at(node) {
            let is_in_result = node == game.cursor()
                && values::parse_result(&values::result(ending)) == Some(ending);
            self.write(values::ENDING, (!is_in_result).then(|| ending.key()));
        }
        self.write("C", game.comment(node).as_deref().map(escaped));
        // The first result at the cursor has gone into the root.
        let mut is_result_written = node == game.cursor();
        for annotation in game.annotations(node) {
            match annotation {
                Annotation::Quality(quality) => {
                    let (id, value) = values::quality_property(quality);
                    self.write(id, [value]);
                }
                Annotation::Time(millis) => self.write(values::MOVE_TIME, [millis.to_string()]),
                _ if annotation.is_foreign_result() && is_result_written => {
                    is_result_written = false
                }
                _ => self.write_foreign(annotation),
            }
        }
        let labels = game.annotations(node).filter_map(|annotation| {
            let Annotation::Label(cell, label) = annotation else { return None };
            Some(format!("{}:{}", point(board, cell), escaped(label).replace(':', "\\:")))
        });
        self.write("LB", labels);
        for shape in Shape::ALL {
            let cells = game.annotations(node).filter_map(|annotation| match annotation {
                Annotation::Shape(cell, own) if own == shape => Some(point(board, cell)),
                _ => None,
            });
            self.write(values::shape_id(shape), cells);
        }
    }

    /// Writes a property, unless it has no values. The values must have their escapes.
    fn write(&mut self, id: &'a str, values: impl IntoIterator<Item = impl AsRef<str>>) {
        for (index, value) in values.into_iter().enumerate() {
            if index == 0 {
                self.make_room_for(id);
                self.text += id;
            }
            self.text.extend(["[", value.as_ref(), "]"]);
        }
    }

    /// Writes `annotation` if it is another program's property.
    fn write_foreign(&mut self, annotation: Annotation<'a>) {
        if let (Annotation::Foreign(property), Some(id)) = (annotation, foreign_id(annotation)) {
            self.make_room_for(id);
            self.text += property;
        }
    }

    /// A node may have a property only once, so a second one begins a node without a move.
    fn make_room_for(&mut self, id: &'a str) {
        if self.ids.contains(id) {
            self.begin_node();
        }
        self.ids.insert(id);
    }

    fn begin_node(&mut self) {
        self.text.push(';');
        self.ids.clear();
    }
}

fn foreign_id(annotation: Annotation<'_>) -> Option<&str> {
    let Annotation::Foreign(property) = annotation else { return None };
    property.split('[').next()
}
