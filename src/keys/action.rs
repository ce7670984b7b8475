//! The actions that keys can be bound to.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What a key asks for. Each screen decides what an action means on that screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    NextLayer,
    PreviousLayer,
    PageUp,
    PageDown,
    Place,
    Undo,
    Redo,
    Hint,
    Coach,
    Values,
    Lines,
    Cube,
    Prompt,
    Draw,
    Resign,
    Review,
    Mistake,
    Follow,
    Study,
    Variation,
    Promote,
    Delete,
    SetUp,
    Save,
    PlayOn,
    Numbers,
    ToMove,
    Comment,
    NewLine,
    Label,
    Shape,
    Judge,
    Information,
    UndoChange,
    RedoChange,
    Tree,
    Find,
    Analyse,
    FindWin,
    FindFours,
    Defences,
    PreviousLine,
    NextLine,
    PlayLine,
    Open,
    Export,
    Copy,
    CopyMoves,
    Paste,
    First,
    Last,
    Yes,
    No,
    Help,
    Back,
    Quit,
}

/// The headings under which the help lists actions, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ActionGroup {
    Moving,
    Playing,
    Advice,
    Studying,
    Files,
    General,
}

impl Action {
    pub fn group(self) -> ActionGroup {
        use Action::*;
        match self {
            Up | Down | Left | Right | NextLayer | PreviousLayer | PageUp | PageDown | First
            | Last | Place | Cube | Tree | Find => ActionGroup::Moving,
            Undo | Redo | Draw | Resign | PlayOn | Yes | No => ActionGroup::Playing,
            Hint | Coach | Values | Lines | Review | Mistake | Follow | Analyse | FindWin
            | FindFours | Defences | PreviousLine | NextLine | PlayLine => ActionGroup::Advice,
            Study | Variation | Promote | Delete | SetUp | Numbers | ToMove | Comment | NewLine
            | Label | Shape | Judge | Information | UndoChange | RedoChange => {
                ActionGroup::Studying
            }
            Save | Open | Export | Copy | CopyMoves | Paste => ActionGroup::Files,
            Prompt | Help | Back | Quit => ActionGroup::General,
        }
    }

    /// Whether the screens cannot be worked if this action has no key.
    pub fn is_essential(self) -> bool {
        use Action::*;
        matches!(self, Up | Down | Left | Right | Place | Yes | No | Back | Quit)
    }
}

impl ActionGroup {
    pub fn title(self) -> &'static str {
        match self {
            ActionGroup::Moving => "Move",
            ActionGroup::Playing => "Play",
            ActionGroup::Advice => "Learn",
            ActionGroup::Studying => "Edit",
            ActionGroup::Files => "Keep and share",
            ActionGroup::General => "Anywhere",
        }
    }
}

/// Writes the action's name in the settings: `next_layer`.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
