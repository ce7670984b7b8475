//! Turns clicks and drags into inputs, by the frame that the player saw.

use ratatui::layout::Position;

use super::{
    canvas::{FrameLayout, Target},
    input::Input,
};

#[derive(Default)]
pub struct Pointer {
    /// Where the pointer last was, while it drags the cube.
    drag_from: Option<Position>,
}

impl Pointer {
    pub fn click(&mut self, at: Position, layout: &FrameLayout) -> Vec<Input> {
        let target = layout.target(at);
        self.drag_from = (target == Some(Target::Cube)).then_some(at);
        match target {
            Some(Target::Key(action)) => vec![Input::Action(action)],
            Some(Target::Cell(cell)) => vec![Input::Cell(cell)],
            Some(Target::Item(index, None)) => vec![Input::Item(index)],
            Some(Target::Item(index, Some(action))) => {
                vec![Input::Item(index), Input::Action(action)]
            }
            Some(Target::Node(node)) => vec![Input::Node(node)],
            Some(Target::Tab(index)) => vec![Input::Tab(index)],
            Some(Target::Place(place)) => vec![Input::Go(place)],
            Some(Target::Cube | Target::Nothing) | None => Vec::new(),
        }
    }

    pub fn drag(&mut self, to: Position) -> Option<Input> {
        let from = self.drag_from?;
        self.drag_from = Some(to);
        Some(Input::Drag(to.x.wrapping_sub(from.x) as i16, to.y.wrapping_sub(from.y) as i16))
    }
}
