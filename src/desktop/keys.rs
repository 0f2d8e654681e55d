//! winit's key events as ours.

use winit::event::KeyEvent;
use winit::keyboard::{self, KeyCode, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use crate::input::{Event, Key, Keystroke};

/// Returns `None` for a key that neither types nor can be bound.
pub fn translate(event: &KeyEvent) -> Option<Event> {
    let typed: Option<char> =
        event.text.as_ref().and_then(|text| text.chars().next()).filter(|typed| !typed.is_control());
    let label: Option<char> = match event.key_without_modifiers() {
        keyboard::Key::Character(text) => text.chars().next(),
        keyboard::Key::Dead(accent) => accent,
        _ => None,
    };
    let key: Key = match event.physical_key {
        PhysicalKey::Code(code) => position(code),
        PhysicalKey::Unidentified(_) => Key::Other,
    };
    let keystroke: Keystroke = Keystroke { key, pressed: event.state.is_pressed(), repeat: event.repeat, typed, label };
    (key != Key::Other || typed.is_some()).then_some(Event::Key(keystroke))
}

fn position(code: KeyCode) -> Key {
    macro_rules! table {
        ($($same:ident)*; $($theirs:ident $ours:ident,)*) => {
            match code {
                $(KeyCode::$same => Key::$same,)*
                $(KeyCode::$theirs => Key::$ours,)*
                _ => Key::Other,
            }
        };
    }
    table! {
        Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
        Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash
        Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown
        ShiftLeft ShiftRight ControlLeft ControlRight
        Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12;
        KeyA A, KeyB B, KeyC C, KeyD D, KeyE E, KeyF F, KeyG G, KeyH H, KeyI I, KeyJ J, KeyK K, KeyL L, KeyM M,
        KeyN N, KeyO O, KeyP P, KeyQ Q, KeyR R, KeyS S, KeyT T, KeyU U, KeyV V, KeyW W, KeyX X, KeyY Y, KeyZ Z,
        ArrowLeft Left, ArrowRight Right, ArrowUp Up, ArrowDown Down, NumpadEnter Enter,
    }
}
