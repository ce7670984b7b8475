//! A game: where it starts, every move that was tried, and how it ended.

use std::{collections::BTreeMap, iter::successors, sync::Arc};

use super::{
    Annotation, Board, Cause, Cell, Ending, IllegalMove, Mark, MoveQuality, Node, Outcome,
    Position, annotation::Annotations, pages::Pages,
};

/// A tree of moves, with a cursor. The moves up to the cursor are the game
/// as it stands. Going back forgets nothing, so a redo follows the moves ahead of the cursor.
/// Every move is legal, except that a line can end with a move that loses by being forbidden.
///
/// An opening library can have millions of moves, so clones share all of the tree that neither
/// has changed.
#[derive(Clone, Debug)]
pub struct Game {
    start: Position,
    /// The links of each [`Node`]. The first entry is the start, whose `cell` and `parent`
    /// mean nothing.
    nodes: Pages<NodeLinks>,
    /// How many moves have been added, with those that were pruned since.
    moves_added: usize,
    cursor: Node,
    /// The position at the cursor.
    position: Position,
    /// The endings that the board does not show, such as a resignation. Each belongs to its node.
    declared: Arc<BTreeMap<Node, Ending>>,
    annotations: Annotations,
}

/// One of the ways in which a position takes a move.
type PlayMove = fn(&mut Position, Cell) -> Result<(), IllegalMove>;

/// A node's move, and its neighbours in the tree. All the nodes lie in one flat list, so that
/// neither a deep tree nor a wide one needs recursion.
#[derive(Clone, Copy, Debug)]
struct NodeLinks {
    cell: Cell,
    parent: Node,
    first_child: Option<Node>,
    next_sibling: Option<Node>,
}

impl Default for NodeLinks {
    fn default() -> NodeLinks {
        NodeLinks { cell: Cell::new(0), parent: Node::START, first_child: None, next_sibling: None }
    }
}

impl Game {
    pub fn new(board: Board) -> Game {
        Game::starting_at(Position::new(board))
    }

    pub fn starting_at(start: Position) -> Game {
        Game {
            position: start.clone(),
            start,
            nodes: Pages::default(),
            moves_added: 0,
            cursor: Node::START,
            declared: Arc::default(),
            annotations: Annotations::default(),
        }
    }

    pub fn board(&self) -> Board {
        self.start.board()
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Whether the game starts from anything but the empty board with X to move.
    pub fn is_set_up(&self) -> bool {
        self.start.ply() > 0 || self.start.side() != Mark::X
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn cursor(&self) -> Node {
        self.cursor
    }

    /// The moves from the start to the cursor.
    pub fn moves(&self) -> Vec<Cell> {
        self.cells(&self.path_to(self.cursor))
    }

    /// How many moves lead to the cursor.
    pub fn length(&self) -> usize {
        self.position.ply() - self.start.ply()
    }

    pub fn last_move(&self) -> Option<Cell> {
        self.cell(self.cursor)
    }

    /// How the game has ended, if the cursor stands at its end.
    pub fn ending(&self) -> Option<Ending> {
        let Some(outcome) = self.position.outcome() else { return self.declared_at(self.cursor) };
        let cause = match self.position.winner {
            Some(_) if self.position.is_lost_by_foul() => Cause::Forbidden,
            Some(_) => Cause::Line,
            None => Cause::Full,
        };
        Some(Ending { outcome, cause })
    }

    /// The ending that was [declared](Game::declare) at `node`.
    pub fn declared_at(&self, node: Node) -> Option<Ending> {
        self.declared.get(&node).copied()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.ending().map(|ending| ending.outcome)
    }

    /// The side to move at the cursor, or `None` if the game has ended there.
    pub fn to_move(&self) -> Option<Mark> {
        if self.ending().is_none() { Some(self.position.side()) } else { None }
    }

    /// Whether the cursor is at the start and the game has not ended there. Moves that were
    /// taken back do not count.
    pub fn is_blank(&self) -> bool {
        self.length() == 0 && self.ending().is_none()
    }

    /// Plays a move as the main line. What was played here before becomes a variation.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        self.play_by(Position::play, cell)
    }

    /// Like [`play`](Game::play), but a forbidden move is made, and loses.
    pub fn play_or_lose(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        self.play_by(Position::play_or_lose, cell)
    }

    fn play_by(&mut self, play: PlayMove, cell: Cell) -> Result<(), IllegalMove> {
        if self.declared_at(self.cursor).is_some() {
            return Err(IllegalMove::GameOver(self.board().cell_name(cell)));
        }
        play(&mut self.position, cell)?;
        self.follow(cell);
        self.put_first(self.cursor);
        Ok(())
    }

    /// The game after `moves`, which the caller knows to be a game's.
    pub fn after(mut self, moves: &[Cell]) -> Game {
        for &cell in moves {
            self.play_or_lose(cell).expect("the moves were checked before");
        }
        self
    }

    /// Follows a move, and adds it as the last variation if it is new. A forbidden move is
    /// followed only if the tree has it already.
    pub fn explore(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if self.child_with(cell).is_some() {
            return self.explore_or_lose(cell);
        }
        self.position.play(cell)?;
        self.cursor = self.add_child(self.cursor, cell);
        Ok(())
    }

    /// Like [`explore`](Game::explore), but a new forbidden move is made too, and loses.
    pub fn explore_or_lose(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        self.position.play_or_lose(cell)?;
        self.follow(cell);
        Ok(())
    }

    /// Moves the cursor on by `cell`, which has just been played on the position.
    fn follow(&mut self, cell: Cell) {
        self.cursor = self.child_with(cell).unwrap_or_else(|| self.add_child(self.cursor, cell));
    }

    fn child_with(&self, cell: Cell) -> Option<Node> {
        self.children(self.cursor).find(|&child| self.links(child).cell == cell)
    }

    /// Ends the game at the cursor, or says why `ending` is impossible there.
    pub fn declare(&mut self, ending: Ending) -> Result<(), &'static str> {
        if self.ending().is_some() {
            return Err("the game has ended already");
        }
        match (ending.cause, ending.outcome) {
            (Cause::Dead, _) if !self.position.is_dead() => Err("a line can still be completed"),
            (Cause::Line | Cause::Full | Cause::Forbidden, _) => {
                Err("the moves do not end the game")
            }
            (Cause::Dead | Cause::Agreement, Outcome::Win(_)) => Err("a draw has no winner"),
            (Cause::Resignation | Cause::Forfeit | Cause::Unstated, Outcome::Draw) => {
                Err("this ending needs a winner")
            }
            _ => {
                Arc::make_mut(&mut self.declared).insert(self.cursor, ending);
                Ok(())
            }
        }
    }

    /// Takes back the ending that was declared at the cursor, if there is one, and returns it.
    pub fn reopen(&mut self) -> Option<Ending> {
        Arc::make_mut(&mut self.declared).remove(&self.cursor)
    }

    /// Steps back one move. Returns false if the cursor is at the start.
    pub fn back(&mut self) -> bool {
        let Some(cell) = self.last_move() else { return false };
        self.position.take_back(cell);
        self.cursor = self.links(self.cursor).parent;
        true
    }

    /// Steps one move along the main line. Returns false if the line has no further move.
    pub fn forward(&mut self) -> bool {
        let Some(cell) = self.next_move() else { return false };
        self.explore(cell).is_ok()
    }

    /// The move that [`forward`](Game::forward) would follow.
    pub fn next_move(&self) -> Option<Cell> {
        self.cell(self.links(self.cursor).first_child?)
    }

    pub fn go_to(&mut self, node: Node) {
        self.position = self.position_at(node);
        self.cursor = node;
    }

    pub fn position_at(&self, node: Node) -> Position {
        self.start.after(&self.cells(&self.path_to(node)))
    }

    /// The move that leads to `node`, or `None` for the start.
    pub fn cell(&self, node: Node) -> Option<Cell> {
        if node == Node::START { None } else { Some(self.links(node).cell) }
    }

    pub fn cells(&self, nodes: &[Node]) -> Vec<Cell> {
        nodes.iter().filter_map(|&node| self.cell(node)).collect()
    }

    pub fn parent(&self, node: Node) -> Option<Node> {
        if node == Node::START { None } else { Some(self.links(node).parent) }
    }

    /// The moves tried at `node`, the main one first.
    pub fn children(&self, node: Node) -> impl Iterator<Item = Node> {
        successors(self.links(node).first_child, |&child| self.links(child).next_sibling)
    }

    /// The nodes on the way to `node`: without the start, and with `node` itself.
    pub fn path_to(&self, node: Node) -> Vec<Node> {
        let mut path: Vec<Node> = successors(Some(node), |&node| self.parent(node)).collect();
        path.pop();
        path.reverse();
        path
    }

    /// `node`, and the main line after it.
    pub fn line_from(&self, node: Node) -> impl Iterator<Item = Node> {
        successors(Some(node), |&node| self.links(node).first_child)
    }

    pub fn annotations(&self, node: Node) -> impl Iterator<Item = Annotation<'_>> + Clone {
        self.annotations.at(node)
    }

    pub fn annotate(&mut self, node: Node, annotation: Annotation<'_>) {
        if annotation != Annotation::Comment("") {
            self.annotations.add(node, annotation);
        }
    }

    /// Removes the annotations at `node` for which `is_unwanted` is true.
    pub fn erase(&mut self, node: Node, is_unwanted: impl Fn(Annotation<'_>) -> bool) {
        self.annotations.remove(node, is_unwanted);
    }

    /// What someone wrote about the position at `node`. The text may hold any character.
    pub fn comment(&self, node: Node) -> Option<String> {
        let mut comment: Option<String> = None;
        for annotation in self.annotations(node) {
            match (annotation, &mut comment) {
                (Annotation::Comment(lines), Some(text)) => text.extend(["\n", lines]),
                (Annotation::Comment(lines), None) => comment = Some(lines.to_owned()),
                _ => {}
            }
        }
        comment
    }

    /// Adds a line to the comment at the cursor.
    pub fn add_comment(&mut self, text: &str) {
        self.annotate(self.cursor, Annotation::Comment(text));
    }

    /// What an annotator thinks of the move that leads to `node`.
    pub fn quality(&self, node: Node) -> Option<MoveQuality> {
        self.annotations(node).find_map(|annotation| match annotation {
            Annotation::Quality(quality) => Some(quality),
            _ => None,
        })
    }

    /// How many moves the tree has. Those that were pruned since it was read still count.
    pub fn moves_added(&self) -> usize {
        self.moves_added
    }

    /// How many moves, annotations and endings are held. The use of memory grows with this number.
    pub fn size(&self) -> usize {
        self.moves_added + self.annotations.len() + self.declared.len()
    }

    /// Makes the moves up to the cursor the main line.
    pub fn promote(&mut self) {
        for node in self.path_to(self.cursor) {
            self.put_first(node);
        }
    }

    pub fn is_on_main_line(&self) -> bool {
        self.line_from(Node::START).any(|node| node == self.cursor)
    }

    /// Goes to where the main line stops, or has been declared over.
    pub fn go_to_main_end(&mut self) {
        self.go_to(Node::START);
        while self.ending().is_none() && self.forward() {}
    }

    /// Deletes the last move and all that follows it. Returns false if the cursor is at the start.
    pub fn prune(&mut self) -> bool {
        let last = self.cursor;
        if !self.back() {
            return false;
        }
        self.unlink(last);
        true
    }

    /// Adds `cell` as the last of the moves tried at `parent`, and returns the new node.
    fn add_child(&mut self, parent: Node, cell: Cell) -> Node {
        self.moves_added += 1;
        let child = Node::at(self.moves_added);
        match self.children(parent).last() {
            Some(last) => self.links_mut(last).next_sibling = Some(child),
            None => self.links_mut(parent).first_child = Some(child),
        }
        *self.links_mut(child) = NodeLinks { cell, parent, ..NodeLinks::default() };
        child
    }

    /// Makes `node` the first child of its parent, which is the main move there.
    fn put_first(&mut self, node: Node) {
        self.unlink(node);
        let parent = self.links(node).parent;
        self.links_mut(node).next_sibling = self.links(parent).first_child;
        self.links_mut(parent).first_child = Some(node);
    }

    /// Takes `node` out of the list of its parent's children.
    fn unlink(&mut self, node: Node) {
        let NodeLinks { parent, next_sibling, .. } = self.links(node);
        match self.children(parent).take_while(|&child| child != node).last() {
            Some(previous) => self.links_mut(previous).next_sibling = next_sibling,
            None => self.links_mut(parent).first_child = next_sibling,
        }
    }

    fn links(&self, node: Node) -> NodeLinks {
        self.nodes.get(node.index()).copied().unwrap_or_default()
    }

    fn links_mut(&mut self, node: Node) -> &mut NodeLinks {
        self.nodes.get_mut(node.index())
    }
}
