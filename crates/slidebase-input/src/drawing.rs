//! Reads the boards that `show` draws, several side by side under their captions.

use std::io;

use slidebase_core::{
    limits::MAX_SIDE,
    text::{Role, is_prose, read_one},
};

use crate::{outbox::Record, settings::Settings, source::Source};

pub fn is_next(source: &mut Source<'_, '_>) -> io::Result<bool> {
    let is_drawing = |text: &str| match text.strip_prefix("start") {
        Some(rest) if rest.trim_start_matches(' ').starts_with(['1', '\r', '\n']) => {
            rest.lines().nth(1).map(|line| line.starts_with('┌'))
        }
        _ => Some(false),
    };
    Ok(source.peek(is_drawing)? == Some(true))
}

pub fn read(source: &mut Source<'_, '_>, settings: &Settings) -> io::Result<()> {
    let (mut panels, mut lines, mut rows) = (Vec::<String>::new(), 0, 0);
    loop {
        let length = source.line_end(0)?;
        let text = source.text(length);
        if text.starts_with('│') && rows <= MAX_SIDE {
            for (at, row) in text.split('│').skip(1).step_by(2).enumerate() {
                panels.resize(panels.len().max(at + 1), String::new());
                panels[at] += &format!("{row}\n");
            }
            rows += 1;
        } else if text != "\n" || rows == 0 {
            for panel in panels.drain(..).filter(|panel| !panel.trim().is_empty()) {
                let tiles = read_one(&panel, settings.expected).map_err(Into::into);
                source.outbox.borrow_mut().record(Record {
                    line: lines + 1 - rows as u64,
                    role: Role::Labelled,
                    tiles,
                });
            }
            rows = 0;
        }
        let is_caption =
            text.split_whitespace().next().is_none_or(|it| it == "start" || it.ends_with('.'));
        if !is_caption && !text.starts_with(['┌', '│', '└']) && !is_prose(text) {
            let tiles = read_one(text, settings.expected).map_err(Into::into);
            source.outbox.borrow_mut().record(Record { line: lines + 1, role: Role::Plain, tiles });
        }
        if length == 0 {
            return Ok(());
        }
        lines += u64::from(text.ends_with('\n'));
        source.consume(length);
    }
}
