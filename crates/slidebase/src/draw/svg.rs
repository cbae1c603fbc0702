//! An animated SVG of a film.

use super::{
    film::Film,
    timeline::{Keyframe, Timeline},
};
use crate::{Grid, Move};

// Lengths in pixels.
const TILE: usize = 64;
const GAP: usize = 6;
const PITCH: usize = TILE + GAP;
const MARGIN: usize = 12;
const CAPTION: usize = 30;
/// How far below a tile's top its label stands, so that the label looks centred.
const LABEL_BASELINE: usize = TILE / 2 + 10;

const AWAY_COLOUR: &str = "#f4ede1";
const HOME_COLOUR: &str = "#8fd6b4";

// The opening of the element that animates each attribute.
const ANIMATE_POSITION: &str = r#"animateTransform attributeName="transform" type="translate""#;
const ANIMATE_COLOUR: &str = r#"animate attributeName="fill""#;
const ANIMATE_OPACITY: &str = r#"animate attributeName="opacity" calcMode="discrete""#;

impl Film {
    /// A self-contained SVG that plays the moves over and over. It has no script, and a viewer that does not
    /// animate shows the start. Its title and captions say so if a solution is not proved shortest.
    pub fn svg(&self) -> String {
        animation(self)
    }
}

fn animation(film: &Film) -> String {
    let size = film.boards[0].size();
    let width = 2 * MARGIN + size.columns() * PITCH - GAP;
    let board_height = 2 * MARGIN + size.rows() * PITCH - GAP;
    let height = board_height + CAPTION;
    let caption_x = width / 2;
    let caption_y = board_height + CAPTION / 2 - 1;

    let title = title(film);
    let path: String = film.moves.iter().map(ToString::to_string).collect();
    let timeline = Timeline { moves: film.moves.len() };
    let tiles = draw_tiles(film, timeline);
    let captions: String =
        (0..=timeline.moves).map(|made| draw_caption(made, film, timeline)).collect();
    // No style can stop an animation, so a reader who wants none is shown a still in its place.
    let still = draw_tiles(film, Timeline { moves: 0 });
    let first_caption = caption(0, film);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui, sans-serif" text-anchor="middle">
<title>{title}</title>
<desc>{path}</desc>
<style>@media (prefers-reduced-motion: reduce) {{ .moving {{ display: none }} .still {{ display: inline }} }}</style>
<rect width="{width}" height="{height}" rx="16" fill="#22303c"/>
<g class="still" display="none" font-size="28" font-weight="600" fill="#22303c">
{still}<text x="{caption_x}" y="{caption_y}" font-size="15" font-weight="400" fill="#d5dee6">{first_caption}</text></g>
<g class="moving" font-size="28" font-weight="600" fill="#22303c">
{tiles}</g>
<g class="moving" font-size="15" fill="#d5dee6" transform="translate({caption_x} {caption_y})">
{captions}</g>
</svg>
"##
    )
}

fn title(film: &Film) -> String {
    let start = &film.boards[0];
    if let Some(caveat) = film.caveat() {
        format!("A solution of {start} in {caveat}")
    } else if film.at_least.is_some() {
        format!("A shortest solution of {start}")
    } else {
        format!("The board {start}")
    }
}

fn draw_tiles(film: &Film, timeline: Timeline) -> String {
    let start = &film.boards[0];
    let mut cells: Vec<_> =
        (0..start.size().cells()).filter(|&cell| cell != start.blank()).collect();
    cells.sort_by_key(|&cell| start.tiles()[cell]);
    cells.into_iter().map(|cell| draw_tile(cell, film, timeline)).collect()
}

/// The tile that starts in this cell.
fn draw_tile(start: usize, film: &Film, timeline: Timeline) -> String {
    let tile = film.boards[0].tiles()[start];
    let columns = film.goal.size().columns();
    let position_in = |cell: usize| {
        let x = MARGIN + cell % columns * PITCH;
        let y = MARGIN + cell / columns * PITCH;
        format!("{x} {y}")
    };
    let colour_in =
        |cell: usize| if film.goal.tiles()[cell] == tile { HOME_COLOUR } else { AWAY_COLOUR };

    let route = route_from(start, film, timeline);
    let slides = timeline.animate(ANIMATE_POSITION, &route, position_in);
    let fades = timeline.animate(ANIMATE_COLOUR, &route, |cell| colour_in(cell).to_owned());
    let position = position_in(start);
    let colour = colour_in(start);
    let label = film.label(tile);
    let label_x = TILE / 2;
    format!(
        "<g transform=\"translate({position})\">{slides}\
         <rect width=\"{TILE}\" height=\"{TILE}\" rx=\"10\" fill=\"{colour}\">{fades}</rect>\
         <text x=\"{label_x}\" y=\"{LABEL_BASELINE}\">{label}</text></g>\n"
    )
}

/// The cell of the tile that starts in `start`, whenever it starts or stops sliding. The tile is followed
/// through the moves, and not looked for on each board, since another tile may have the same label.
fn route_from(start: usize, film: &Film, timeline: Timeline) -> Vec<Keyframe<usize>> {
    let mut cell = start;
    let mut route = vec![Keyframe { time: 0.0, value: cell }];
    for index in 0..timeline.moves {
        let next = cell_after(cell, &film.boards[index], film.moves[index]);
        if next != cell {
            route.push(Keyframe { time: timeline.start_of_move(index), value: cell });
            route.push(Keyframe { time: timeline.end_of_move(index), value: next });
            cell = next;
        }
    }
    route.push(Keyframe { time: 1.0, value: cell });
    route
}

/// Where a move on `board` leaves the tile that is in `cell`.
fn cell_after(cell: usize, board: &Grid, slide: Move) -> usize {
    let mut blank = board.blank();
    for _ in 0..slide.tiles() {
        let Some(next) = board.size().neighbour(blank, slide.direction()) else { break };
        if next == cell {
            return blank;
        }
        blank = next;
    }
    cell
}

/// The caption that shows from when this many moves are made until the next one is.
fn draw_caption(made: usize, film: &Film, timeline: Timeline) -> String {
    let first_opacity = u8::from(made == 0);
    let mut opacities = vec![Keyframe { time: 0.0, value: first_opacity }];
    if made > 0 {
        opacities.push(Keyframe { time: timeline.end_of_move(made - 1), value: 1 });
    }
    if made < timeline.moves {
        opacities.push(Keyframe { time: timeline.end_of_move(made), value: 0 });
    }
    let blink = timeline.animate(ANIMATE_OPACITY, &opacities, |opacity| opacity.to_string());
    let text = caption(made, film);
    format!("<text opacity=\"{first_opacity}\">{text}{blink}</text>\n")
}

fn caption(made: usize, film: &Film) -> String {
    if film.boards[made] == film.goal {
        return "solved".to_owned();
    }
    if film.moves.is_empty() {
        return String::new();
    }
    let is_solution = film.at_least.is_some();
    if !is_solution {
        return format!("move {made} of {}", film.moves.len());
    }
    let left = film.moves.len() - made;
    if left == 1 {
        "1 move left".to_owned()
    } else if film.caveat().is_some() {
        format!("at most {left} moves left")
    } else {
        format!("{left} moves left")
    }
}
