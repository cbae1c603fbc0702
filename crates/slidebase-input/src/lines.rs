//! Input that has no columns: lines, grids and lists.

use std::io;

use slidebase::{Board, Grid, internal::Workers};
use slidebase_core::{
    limits::MAX_LINE_BYTES,
    text::{Event, Grouper, Role, Scanner, is_line_end, is_prose, without_comment},
};

use crate::{
    header::{Header, Top},
    item::{Note, Problem},
    outbox::Record,
    settings::Settings,
    source::Source,
    template::Template,
};

pub fn read(source: &mut Source<'_, '_>, settings: &Settings, workers: &Workers) -> io::Result<()> {
    let (outbox, mut scanner, mut grouper) =
        (source.outbox, Scanner::default(), Grouper::new(settings.expected));
    let mut header = Some(Header { declared: settings.header, names: 0 });
    let mut template: Option<Template> = None;
    let report = |event| match event {
        Event::Board { line, role, tiles } => {
            outbox.borrow_mut().record(Record { line, role, tiles: tiles.map_err(Into::into) });
        }
        Event::Title { line } => outbox.borrow_mut().note(line, Note::Title),
        Event::Fault { line, error } => outbox.borrow_mut().fault(line, error.into()),
    };
    // The bytes that were too few to scan.
    let mut seen = 0;
    while outbox.borrow().is_open() {
        let was_at_rest = scanner.is_at_rest() && grouper.is_at_rest();
        if let Some(template) =
            template.as_ref().filter(|_| was_at_rest && outbox.borrow().takes_runs())
        {
            let (runs, bytes) = template.read_lines(source.unread(), scanner.lines + 1, workers);
            let boards = runs.iter().map(|run| run.boards.len() as u64).sum::<u64>();
            (scanner.lines, grouper.found) = (scanner.lines + boards, grouper.found + boards);
            runs.into_iter().for_each(|run| outbox.borrow_mut().run(run));
            source.consume(bytes);
        }
        let mut length = source.line_end(seen)?;
        if seen > 0 {
            // An array over many lines is scanned again with all that has come, not once for each.
            let window = &source.unread()[..source.unread().len().min(MAX_LINE_BYTES)];
            length = length.max(memchr::memrchr2(b'\n', b'\r', window).map_or(0, |at| at + 1));
        }
        if let Some(above) =
            header.as_mut().filter(|_| scanner.is_at_rest() && length < MAX_LINE_BYTES)
        {
            let (line, ending) =
                (scanner.lines + 1, source.text(length).find(is_line_end).unwrap_or(length));
            let is_words = is_prose(source.text(ending));
            match judge(source, ending, above)? {
                Top::Doubtful => outbox.borrow_mut().fault(line, Problem::HeaderOrBoard),
                Top::Data => header = None,
                Top::Words if is_words => {}
                Top::Comment => {}
                skipped => {
                    (skipped == Top::Words).then(|| outbox.borrow_mut().note(line, Note::Title));
                    source.consume(ending);
                    length -= ending;
                }
            }
        }

        let (text, is_all, mut events) = (source.text(length), source.ends_at(length), Vec::new());
        let taken = scanner.scan(text, is_all, &mut |line, piece| {
            grouper.take(line, piece, &mut |event| events.push(event));
        });
        if let [Event::Board { tiles: Ok(tiles), role: Role::Plain, .. }] = events[..]
            && was_at_rest
            && scanner.is_at_rest()
            && grouper.is_at_rest()
            && let Ok(board) = tiles.grid().and_then(<Board as TryFrom<Grid>>::try_from)
        {
            template = Template::learn(text.trim_end_matches(['\r', '\n']), board).or(template);
        }
        events.into_iter().for_each(report);
        outbox.borrow_mut().is_goal_next = grouper.is_in_goal();
        if is_all {
            break;
        }
        if taken == 0 && length == MAX_LINE_BYTES {
            outbox.borrow_mut().fault(scanner.lines + 1, Problem::LongLine);
        }
        source.consume(taken);
        seen = length - taken;
    }
    grouper.finish(&mut |event| report(event));
    Ok(())
}

/// Judges the line that takes the next `length` bytes.
fn judge(source: &mut Source<'_, '_>, length: usize, header: &mut Header) -> io::Result<Top> {
    let cells = |line: &str| {
        let cells =
            line.split([',', ';', '\t']).map(|cell| cell.trim().trim_matches('"').to_owned());
        cells.collect::<Vec<_>>()
    };
    let line = source.text(length).to_owned();
    let code = without_comment(&line).trim_end_matches([',', ';', '\t', ' ']);
    let seems = match code {
        _ if !line.contains(char::is_alphanumeric) => return Ok(Top::Comment),
        code if !code.contains(char::is_alphanumeric) => Top::Comment,
        code if is_prose(code) => Top::Words,
        _ => Top::Data,
    };
    header.judge(&cells(if seems == Top::Comment { &line } else { code }), seems, &mut || {
        let next = source.peek(|text| {
            let mut below = text[length..].split(is_line_end).map(without_comment);
            below.find(|line| line.contains(char::is_alphanumeric)).map(cells)
        });
        Ok(next?.unwrap_or_default())
    })
}
