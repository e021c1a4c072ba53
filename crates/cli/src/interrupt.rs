//! Ending early: after Ctrl-C, or when the output has failed.
//!
//! Until a command asks for the token, Ctrl-C has its default effect. From then on it cancels the token,
//! and the process ends as soon as it holds no unfinished work: a command that is searching prints what it
//! has and returns, and one that only waits for input is ended here. A second Ctrl-C ends it at once.
//! It ends by the signal, since only that stops a shell's loop.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{LazyLock, OnceLock};
use std::time::{Duration, Instant};

use taquin_engine::CancelToken;

use crate::exit::Exit;

/// Tools such as `timeout` send one interrupt twice.
const ECHO: Duration = Duration::from_millis(500);

/// Set once the process is to end early.
static EARLY_EXIT: OnceLock<Exit> = OnceLock::new();
/// The command itself, unless it waits for input, and each living `Hold`.
static HOLDS: AtomicUsize = AtomicUsize::new(1);

static TOKEN: LazyLock<CancelToken> = LazyLock::new(|| {
    let token = CancelToken::new();
    let searches = token.clone();
    let mut first = None;
    // This fails if the signal was inherited as ignored, which it then stays. After any other failure Ctrl-C
    // still ends the process.
    let _ = ctrlc::try_set_handler(move || {
        end_early(Exit::Interrupted);
        searches.cancel();
        if HOLDS.load(SeqCst) == 0 || first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            end(Exit::Interrupted);
        }
    });
    token
});

/// The token that Ctrl-C cancels.
pub fn token() -> CancelToken {
    TOKEN.clone()
}

/// Makes the process end like this as soon as it holds no unfinished work.
pub fn end_early(exit: Exit) {
    EARLY_EXIT.get_or_init(|| exit);
}

/// Whether the process is to end early, whatever the command returns.
pub fn happened() -> bool {
    EARLY_EXIT.get().is_some()
}

/// Runs something that may block for ever, such as a read, and that Ctrl-C may therefore cut short.
/// Output must be flushed first. After Ctrl-C, gives `None` without running it.
pub fn while_idle<T>(wait: impl FnOnce() -> Option<T>) -> Option<T> {
    if happened() {
        return None;
    }
    release();
    let result = wait();
    HOLDS.fetch_add(1, SeqCst);
    result
}

/// Unfinished work, which keeps Ctrl-C from ending the process while another thread is idle.
pub struct Hold(());

pub fn hold() -> Hold {
    HOLDS.fetch_add(1, SeqCst);
    Hold(())
}

impl Drop for Hold {
    fn drop(&mut self) {
        release();
    }
}

fn release() {
    if HOLDS.fetch_sub(1, SeqCst) == 1 {
        end_if_asked();
    }
}

pub fn end_if_asked() {
    if let Some(&exit) = EARLY_EXIT.get() {
        end(exit);
    }
}

pub fn end(exit: Exit) -> ! {
    crate::status::clear();
    #[cfg(unix)]
    if exit == Exit::Interrupted {
        let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT);
    }
    std::process::exit(exit.code().into())
}
