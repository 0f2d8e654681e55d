//! Writes the log off the frame's thread, where a slow disk would be the stutter that it records.

use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, TrySendError, sync_channel};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{anyhow, ensure};

use super::frame_log::FrameLog;
use crate::trace::FrameRecord;

/// Seconds' worth at thousands of frames a second.
const QUEUED_ROWS: usize = 8192;
/// The thread looks for rows on its own, so that no frame pays for waking it.
const BATCH_PERIOD: Duration = Duration::from_millis(100);

/// A frame, and the machine that it ran on.
type Row = (FrameRecord, &'static str);

pub struct LogThread {
    rows: SyncSender<Row>,
    thread: JoinHandle<anyhow::Result<()>>,
    lost_rows: u64,
}

impl LogThread {
    /// `complain` hears of a failure as it happens.
    pub fn start(log: FrameLog, complain: impl FnOnce(String) + Send + 'static) -> LogThread {
        let (rows, queue) = sync_channel(QUEUED_ROWS);
        let thread =
            std::thread::spawn(move || write_all(log, &queue).inspect_err(|error| complain(format!("{error:#}"))));
        LogThread { rows, thread, lost_rows: 0 }
    }

    pub fn add(&mut self, record: &FrameRecord, machine: &'static str) {
        self.lost_rows += u64::from(matches!(self.rows.try_send((*record, machine)), Err(TrySendError::Full(_))));
    }

    pub fn finish(self) -> anyhow::Result<()> {
        drop(self.rows);
        self.thread.thread().unpark();
        self.thread.join().map_err(|_| anyhow!("the log's thread crashed"))??;
        ensure!(self.lost_rows == 0, "the log lacks {} frames, because its disk could not keep up", self.lost_rows);
        Ok(())
    }
}

fn write_all(mut log: FrameLog, queue: &Receiver<Row>) -> anyhow::Result<()> {
    loop {
        match queue.try_recv() {
            Ok((record, machine)) => log.write(&record, machine)?,
            Err(TryRecvError::Disconnected) => return log.finish(),
            Err(TryRecvError::Empty) => {
                log.flush()?;
                std::thread::park_timeout(BATCH_PERIOD);
            }
        }
    }
}
