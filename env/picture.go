package env

// Pictured is a State that draws itself, in place of the board that [Game.Picture] would draw.
type Pictured interface {
	// Picture describes the position. It may allocate. It is called while a roll is due, too.
	Picture() Picture
}

// Picture is a position as plain data, from which a front end with no rules of its own can draw
// the board and take a move.
type Picture struct {
	// Shapes are painted in order, so the ground comes before the pieces.
	Shapes []Shape
	// Labels are the coordinates round the board.
	Labels []Label
	// Caption says what the shapes do not, such as the score. It may be empty.
	Caption string
	// Text is set in a fixed-width font, below the shapes. A game with no board has nothing else.
	Text string
	// Remark is a sentence on why the game is over, or on what is due if that is unusual. It may be empty.
	Remark string
	// Clicks gives, for each legal action, the one or two spots that a person picks to make it,
	// such as from and to. No action's spots may be the beginning of another's. One that has none gets a button.
	Clicks map[Action][]string
}

// Point is a place in a picture. X grows to the right and Y downwards, by 1 from cell to cell.
type Point struct{ X, Y float64 }

// Label is text centred on a point.
type Label struct {
	At   Point
	Text string
}

// Shape is one cell, line or piece.
type Shape struct {
	Form Form
	Role Role
	// At is the centre. A line or a bar runs from At to To.
	At, To Point
	// Size is the width, or the thickness of a line.
	Size float64
	// Text, such as an owner's initial, is written on the shape.
	Text string
	// Spot names a shape that can be picked, such as the cell "c4". A spot lasts the whole game,
	// so pieces lie on spots and are not spots themselves.
	Spot string
}

// Form is the outline of a shape.
type Form string

// The forms. A hexagon stands on a corner. A bar is a row or a column of squares in one piece.
const (
	HexagonForm Form = "hexagon"
	SquareForm  Form = "square"
	DiscForm    Form = "disc"
	LineForm    Form = "line"
	BarForm     Form = "bar"
	CatForm     Form = "cat"
	MouseForm   Form = "mouse"
)

// Role says how a shape is coloured. The colours themselves are the front end's choice.
type Role string

// The roles that belong to no seat. [Owned] gives the other two.
const (
	// Ground is an empty place, and Shaded one that stands out, such as a dark square.
	Ground Role = "ground"
	Shaded Role = "shaded"
	// Ink is whatever is drawn on the board and has no owner.
	Ink Role = "ink"
)

// Owned returns the role of a seat's pieces.
func Owned(seat Seat) Role { return [...]Role{"seat0", "seat1"}[seat] }
