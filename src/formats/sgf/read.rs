//! Reads one game of an SGF file: its tree, its annotations and its information.

use super::{
    games::SgfGame,
    header::{Header, read_header},
    tokens::{Property, Token, Tokens, unescaped},
    values::{self, is_pass, mark_of_colour, parse_point, parse_points},
};
use crate::{
    formats::import::{ImportOptions, record_of},
    game::{Annotation, Ending, Game, Mark, MoveQuality, Node, Shape},
    store::{Detail, Details, Fault, Record, check_size},
    text::{counted, excerpt},
};

struct TreeReader<'a> {
    text: &'a str,
    header: Header,
    game: Game,
    details: Details,
    names: [String; 2],
    /// The main line's `RE`.
    result: Option<Property<'a>>,
    /// The end of the main line, once the reading has passed it.
    main_end: Option<Node>,
    /// How many lines were cut short, and why the first was.
    unplayable: Option<(usize, Fault)>,
    /// How many passes were left out, since each was answered by another.
    passes: usize,
}

/// Why a node cannot be played.
enum Obstacle {
    Pass,
    Illegal(String),
}

pub fn read(
    text: &str,
    place: SgfGame,
    options: ImportOptions,
    notes: &mut Vec<String>,
) -> Result<Record, Fault> {
    let tokens = place.tokens(text);
    let header = read_header(text, &tokens, options, notes)?;
    let mut reader = TreeReader {
        text,
        game: Game::starting_at(header.start.clone()),
        header,
        details: Details::new(),
        names: Default::default(),
        result: None,
        main_end: None,
        unplayable: None,
        passes: 0,
    };
    reader.read_tree(tokens)?;
    reader.game.go_to(reader.main_end.unwrap_or(Node::START));
    reader.declare_result(notes);
    if let Some((count, Fault { line, message })) = reader.unplayable {
        notes.push(format!(
            "{} cannot be played to the end, and the rest is kept only for SGF. The first stops \
             on line {}, {message}",
            counted(count, "line"),
            line.unwrap_or(1)
        ));
    }
    if reader.passes > 0 {
        notes.push(format!("{} passes that follow each other are left out", reader.passes));
    }
    let names = reader.names.each_ref().map(String::as_str);
    Ok(Record { details: reader.details, ..record_of(reader.game, names, notes) })
}

impl<'a> TreeReader<'a> {
    fn read_tree(&mut self, mut tokens: Tokens<'a>) -> Result<(), Fault> {
        // The length of the game where each open variation began.
        let mut forks = Vec::new();
        loop {
            let node = tokens.clone();
            match tokens.next() {
                None => return Ok(()),
                Some(Token::Node) => continue,
                Some(Token::Open) => {
                    forks.push(self.game.length());
                    continue;
                }
                Some(Token::Close) => {}
                Some(Token::Property(first)) => match self.play(&node) {
                    Ok(()) => {
                        tokens = self.read_annotations(node)?;
                        continue;
                    }
                    Err(obstacle) => self.set_aside(first.offset, obstacle, &mut tokens)?,
                },
            }
            // A variation has ended.
            self.main_end.get_or_insert(self.game.cursor());
            let fork = forks.pop().unwrap_or(0);
            while self.game.length() > fork && self.game.back() {}
        }
    }

    /// Plays the move of the node whose properties are next in `tokens`, if it has a move.
    fn play(&mut self, tokens: &Tokens<'a>) -> Result<(), Obstacle> {
        let board = self.game.board();
        for property in tokens.properties() {
            let id = property.id();
            let is_late_set_up = matches!(&*id, "AB" | "AW" | "AE")
                && property.offset >= self.header.end
                && !property.text().is_empty();
            if is_late_set_up {
                return Err(Obstacle::Illegal(
                    "stones are set up in the middle of the game".into(),
                ));
            }
            let Some(mark) = mark_of_colour(&id) else { continue };
            for point in property.values() {
                let illegal =
                    |why: String| Obstacle::Illegal(format!("{id}[{}]{why}", excerpt(point)));
                if is_pass(board, point) {
                    self.pass(tokens)?;
                } else if self.game.position().is_lost_by_foul() {
                    return Err(illegal(" follows a forbidden move, which has lost".to_owned()));
                } else if self.game.position().side() != mark {
                    return Err(illegal(" is out of turn".to_owned()));
                } else {
                    let cell = parse_point(board, point).map_err(Obstacle::Illegal)?;
                    self.game.explore_or_lose(cell).map_err(|why| illegal(format!(": {why}")))?;
                }
            }
        }
        Ok(())
    }

    /// Leaves out the pass that is next in `tokens` if it is one of a pair, which changes nothing.
    fn pass(&mut self, tokens: &Tokens<'a>) -> Result<(), Obstacle> {
        let line = tokens.clone().take_while(|token| !matches!(token, Token::Open | Token::Close));
        let mut moves =
            line.filter_map(Token::property).filter(|it| mark_of_colour(&it.id()).is_some());
        let is_answered = moves.nth(1).is_some_and(|next| is_pass(self.game.board(), &next.text()));
        if self.passes.is_multiple_of(2) && !is_answered {
            return Err(Obstacle::Pass);
        }
        self.passes += 1;
        Ok(())
    }

    /// Keeps the rest of the variation as text, from the node at `offset` on, and moves `tokens`
    /// past it. An illegal move in the main line is a fault, unless it follows a forbidden one that
    /// the players overlooked.
    fn set_aside(
        &mut self,
        offset: usize,
        obstacle: Obstacle,
        tokens: &mut Tokens<'a>,
    ) -> Result<(), Fault> {
        let depth = tokens.depth();
        while tokens.depth() >= depth && tokens.next().is_some() {}
        let rest = self.text[offset..tokens.offset() - 1].trim_ascii_end();
        let number = self.game.length() + 1;
        let fault =
            |why: &str| Fault::at_offset(self.text, offset, format!("move {number}: {why}"));
        let is_fault = self.main_end.is_none() && !self.game.position().is_lost_by_foul();
        match (obstacle, &mut self.unplayable) {
            (Obstacle::Illegal(why), _) if is_fault => return Err(fault(&why)),
            // A pass that closes a line is not worth a word.
            (Obstacle::Pass, _) if !rest.contains(';') => {}
            (_, Some((count, _))) => *count += 1,
            (Obstacle::Pass, None) => self.unplayable = Some((1, fault("a pass"))),
            (Obstacle::Illegal(why), None) => self.unplayable = Some((1, fault(&why))),
        }
        self.add(Annotation::Unplayable(&format!(";{rest}")))
    }

    /// Takes in the properties of the node that is next in `tokens`, and returns what follows it.
    fn read_annotations(&mut self, mut tokens: Tokens<'a>) -> Result<Tokens<'a>, Fault> {
        loop {
            let rest = tokens.clone();
            let Some(Token::Property(property)) = tokens.next() else { return Ok(rest) };
            let is_understood = self.is_played(property)
                || (self.main_end.is_none() && self.take_information(property))
                || self.take_annotation(property)?;
            if !is_understood {
                self.add(Annotation::Foreign(&property.verbatim()))?;
            }
        }
    }

    /// Whether the game's board and moves say all that `property` does.
    fn is_played(&self, property: Property<'a>) -> bool {
        match &*property.id() {
            "B" | "W" | "AB" | "AW" | "AE" | "FF" | "GM" | "CA" | "SZ" => true,
            "PL" => property.offset < self.header.end,
            "RU" => {
                let own_name = values::rule_name(self.game.board().rule());
                own_name == Some(&property.text()) || self.header.is_rule_overridden
            }
            _ => false,
        }
    }

    /// Takes `property` as a piece of the game's information, if it is the first of its kind.
    fn take_information(&mut self, property: Property<'a>) -> bool {
        let id = property.id();
        let player = Mark::BOTH.into_iter().find(|&mark| values::name_id(mark) == id);
        let detail = Detail::ALL.into_iter().find(|&detail| values::detail_id(detail) == id);
        match (player, detail) {
            _ if property.values().nth(1).is_some() => return false,
            (None, None) if id != "RE" => return false,
            _ if property.text().is_empty() => {}
            (Some(mark), _) if self.names[mark.index()].is_empty() => {
                self.names[mark.index()] = property.text();
            }
            (_, Some(detail)) if !self.details.contains_key(&detail) => {
                self.details.insert(detail, property.text());
            }
            (None, None) if self.result.is_none() => self.result = Some(property),
            _ => return false,
        }
        true
    }

    /// Adds what `property` says at the cursor. Returns false if any of it is not understood.
    fn take_annotation(&mut self, property: Property<'a>) -> Result<bool, Fault> {
        let board = self.game.board();
        let id = property.id();
        let shape = Shape::ALL.into_iter().find(|&shape| values::shape_id(shape) == id);
        let label = |value: &'a str| {
            let (point, text) = value.split_once(':')?;
            Some((parse_point(board, point).ok()?, text))
        };
        match (&*id, shape) {
            ("C", _) => {
                for value in property.values() {
                    self.add(Annotation::Comment(&unescaped(value)))?;
                }
            }
            ("LB", _) if property.values().all(|value| label(value).is_some()) => {
                for (cell, text) in property.values().filter_map(label) {
                    self.add(Annotation::Label(cell, &unescaped(text)))?;
                }
            }
            (_, Some(shape)) if property.values().all(|it| parse_points(board, it).is_ok()) => {
                for cell in property.values().flat_map(|it| parse_points(board, it)).flatten() {
                    self.add(Annotation::Shape(cell, shape))?;
                }
            }
            (values::ENDING, _) => {
                let ending = Ending::from_key(&property.text());
                return Ok(ending.is_some_and(|ending| self.game.declare(ending).is_ok()));
            }
            (values::MOVE_TIME, _) => match property.text().parse() {
                Ok(millis) => self.add(Annotation::Time(millis))?,
                Err(_) => return Ok(false),
            },
            _ => match quality_of(property) {
                Some(quality) => self.add(Annotation::Quality(quality))?,
                None => return Ok(false),
            },
        }
        Ok(true)
    }

    fn add(&mut self, annotation: Annotation<'_>) -> Result<(), Fault> {
        self.game.annotate(self.game.cursor(), annotation);
        check_size(&self.game).map_err(Fault::anywhere)
    }

    /// Ends the game at the cursor as `RE` says, unless the moves say otherwise. If the ending
    /// would be written in other words, the file's own are kept.
    fn declare_result(&mut self, notes: &mut Vec<String>) {
        let Some(result) = self.result else { return };
        if let Some(ending) = values::parse_result(&result.text())
            && self.game.declare(ending).is_err()
            && self.game.outcome() != Some(ending.outcome)
        {
            notes.push(format!(
                "the file's result is \"{}\", but the moves say otherwise",
                ending.outcome
            ));
        }
        if self.game.ending().map(values::result) != Some(result.text()) {
            self.game.annotate(self.game.cursor(), Annotation::Foreign(&result.verbatim()));
        }
    }
}

fn quality_of(property: Property<'_>) -> Option<MoveQuality> {
    let (id, value) = (property.id(), property.text());
    MoveQuality::ALL.into_iter().find(|&quality| {
        let (own_id, own_value) = values::quality_property(quality);
        own_id == id && (value == own_value || value.is_empty())
    })
}
