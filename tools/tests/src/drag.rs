//! Dropping a file on a window as a file manager does, by the XDND protocol. xdotool cannot.

use std::error::Error;
use std::path::Path;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

const VERSION: u32 = 5;

/// Drops the file at `path` on the window `target` of the X server `display`.
pub fn drop_file(display: &str, target: u32, path: &Path) -> Result<(), Box<dyn Error>> {
    let (x, screen) = x11rb::connect(Some(display))?;
    let atom = |name: &str| -> Result<u32, Box<dyn Error>> {
        Ok(x.intern_atom(false, name.as_bytes())?.reply()?.atom)
    };
    let (source, root) = (x.generate_id()?, x.setup().roots[screen].root);
    x.create_window(
        0,
        source,
        root,
        0,
        0,
        1,
        1,
        0,
        WindowClass::INPUT_ONLY,
        0,
        &Default::default(),
    )?;
    x.set_selection_owner(source, atom("XdndSelection")?, x11rb::CURRENT_TIME)?;
    let tell = |kind, words: [u32; 5]| -> Result<(), Box<dyn Error>> {
        let message = ClientMessageEvent::new(32, target, atom(kind)?, words);
        Ok(x.send_event(false, target, EventMask::NO_EVENT, message)?.check()?)
    };
    tell("XdndEnter", [source, VERSION << 24, atom("text/uri-list")?, 0, 0])?;
    tell("XdndPosition", [source, 0, 0, x11rb::CURRENT_TIME, atom("XdndActionCopy")?])?;

    let asked = loop {
        if let Event::SelectionRequest(request) = x.wait_for_event()? {
            break request;
        }
    };
    let encoded = utf8_percent_encode(&path.to_string_lossy(), NON_ALPHANUMERIC).to_string();
    let list = format!("file://{}\r\n", encoded.replace("%2F", "/"));
    x.change_property8(PropMode::REPLACE, target, asked.property, asked.target, list.as_bytes())?;
    let answer = SelectionNotifyEvent {
        response_type: SELECTION_NOTIFY_EVENT,
        sequence: 0,
        time: asked.time,
        requestor: target,
        selection: asked.selection,
        target: asked.target,
        property: asked.property,
    };
    x.send_event(false, target, EventMask::NO_EVENT, answer)?;
    tell("XdndDrop", [source, 0, x11rb::CURRENT_TIME, 0, 0])?;

    // The target writes to the source once more, which must still be there.
    let finished = atom("XdndFinished")?;
    while !matches!(x.wait_for_event()?, Event::ClientMessage(said) if said.type_ == finished) {}
    Ok(())
}
