//! What the fuzz targets in fuzz/ call. Each takes any bytes, and panics only if it has found a bug.

use crate::net::protocol::{Message, News, Request, Snapshot};
use crate::net::{PREDICTORS, TICK};

/// A message that is accepted must mean the same when sent on, and be safe to predict from.
pub fn decode_message(bytes: &[u8]) {
    if let Ok(request) = Request::decode(bytes) {
        assert_eq!(Request::decode(&request.encode()), Ok(request));
    }
    let Ok(snapshot) = Snapshot::decode(bytes) else { return };
    assert_eq!(Snapshot::decode(&snapshot.encode()).as_ref(), Ok(&snapshot));
    for news in snapshot.news {
        if let News::Motion { age_ticks, body, .. } = news {
            assert!(PREDICTORS.iter().all(|row| row.predict(&body, TICK * i64::from(age_ticks)).is_finite()));
        }
    }
}
