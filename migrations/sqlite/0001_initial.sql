-- Keep this in step with ../postgres: the two differ only in the type of an id.
-- Times are Unix milliseconds, and documents are JSON text. A BIGINT id is a hash of its row's content.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- API tokens, sign-in links, sessions and invitations.
CREATE TABLE credentials (
    id BLOB PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    hash TEXT NOT NULL UNIQUE,
    created_at BIGINT NOT NULL,
    expires_at BIGINT,
    uses_left BIGINT,
    read_only BOOLEAN NOT NULL,
    -- For a sign-in link or a session: the token that it stems from, and ends with.
    maker_id BLOB REFERENCES credentials ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    -- For an invitation: the machine whose history its taker carries on.
    replaces BLOB
);

CREATE TABLE controllers (
    id BLOB PRIMARY KEY,
    seen_at BIGINT NOT NULL
);

CREATE TABLE machines (
    id BLOB PRIMARY KEY,
    name TEXT NOT NULL,
    -- The name in lower case.
    name_key TEXT NOT NULL UNIQUE,
    state TEXT NOT NULL,
    labels TEXT NOT NULL,
    facts TEXT NOT NULL,
    networks TEXT NOT NULL DEFAULT '[]',
    boot_id TEXT,
    inventory_hash BIGINT,
    secret_hash TEXT UNIQUE,
    agent_version TEXT,
    capabilities TEXT NOT NULL DEFAULT '[]',
    problem TEXT,
    created_at BIGINT NOT NULL,
    last_seen_at BIGINT,
    -- Set while its agent is connected.
    controller_id BLOB,
    connection_id BLOB,
    instance_id BLOB
);

CREATE TABLE drives (
    id BLOB PRIMARY KEY,
    name TEXT NOT NULL,
    nickname TEXT,
    serial TEXT
);

-- One story that one machine told of a drive, under one device name and over one interface.
CREATE TABLE sightings (
    id BLOB PRIMARY KEY,
    drive_id BLOB NOT NULL REFERENCES drives,
    machine_id BLOB REFERENCES machines,
    fingerprint TEXT NOT NULL,
    enclosure_key TEXT,
    facts TEXT NOT NULL,
    certainty TEXT NOT NULL,
    reason TEXT NOT NULL,
    first_seen_at BIGINT NOT NULL,
    last_seen_at BIGINT NOT NULL,
    -- Whether it can be tested. Set only while it is in its machine's inventory.
    offer TEXT,
    -- It has been ready once, so campaigns have heard of it.
    announced BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX sightings_by_drive ON sightings (drive_id);
CREATE INDEX sightings_by_machine ON sightings (machine_id);

CREATE TABLE identifiers (
    hash BIGINT NOT NULL,
    sighting_id BLOB NOT NULL REFERENCES sightings,
    PRIMARY KEY (hash, sighting_id)
);

-- "Same drive?", until it is answered.
CREATE TABLE questions (
    drive_id BLOB NOT NULL REFERENCES drives ON DELETE CASCADE,
    other_id BLOB NOT NULL REFERENCES drives ON DELETE CASCADE,
    evidence TEXT NOT NULL,
    PRIMARY KEY (drive_id, other_id)
);
CREATE INDEX questions_by_other ON questions (other_id);

CREATE TABLE enclosures (
    enclosure_key TEXT PRIMARY KEY,
    name TEXT NOT NULL
);

CREATE TABLE targets (
    machine_id BLOB NOT NULL REFERENCES machines,
    path TEXT NOT NULL,
    sighting_id BLOB REFERENCES sightings,
    read_only BOOLEAN NOT NULL,
    problem TEXT
);
CREATE INDEX targets_by_machine ON targets (machine_id);

CREATE TABLE campaigns (
    id BLOB PRIMARY KEY,
    name TEXT NOT NULL,
    -- The name in lower case. A single run and a deleted campaign have none.
    name_key TEXT UNIQUE,
    draft TEXT NOT NULL,
    tests TEXT NOT NULL,
    paused BOOLEAN NOT NULL,
    deleted BOOLEAN NOT NULL,
    -- It may fire again by itself, at a time or on an event.
    standing BOOLEAN NOT NULL,
    next_due_at BIGINT,
    created_at BIGINT NOT NULL
);
CREATE INDEX campaigns_due ON campaigns (next_due_at) WHERE next_due_at IS NOT NULL;
CREATE INDEX campaigns_standing ON campaigns (id) WHERE standing;

-- One firing of a campaign, with a copy of all that its jobs need, so that an edit changes no job.
CREATE TABLE rounds (
    id BLOB PRIMARY KEY,
    campaign_id BLOB NOT NULL REFERENCES campaigns,
    due_at BIGINT NOT NULL,
    cause TEXT NOT NULL,
    terms TEXT NOT NULL,
    tests TEXT NOT NULL
);
CREATE INDEX rounds_by_campaign ON rounds (campaign_id, due_at);

CREATE TABLE jobs (
    id BLOB PRIMARY KEY,
    round_id BLOB NOT NULL REFERENCES rounds,
    campaign_id BLOB NOT NULL,
    machine_id BLOB NOT NULL REFERENCES machines,
    target TEXT,
    drive_fingerprint TEXT,
    -- A thing that only one job in the fleet may use at a time.
    shared TEXT,
    due_at BIGINT NOT NULL,
    status TEXT NOT NULL,
    -- The state machine's whole state. The columns around it are copies, for indexes.
    life TEXT NOT NULL,
    -- When it is missed, if it is queued; when its lease runs out, if it is running. An ended job has none.
    deadline_at BIGINT,
    -- For jobs that start together: the test that it is ready for, and since when.
    ready_test BIGINT,
    ready_at BIGINT
);
CREATE INDEX jobs_by_time ON jobs (due_at, id);
CREATE INDEX jobs_by_round ON jobs (round_id);
CREATE INDEX jobs_by_campaign ON jobs (campaign_id, due_at);
CREATE INDEX jobs_by_machine ON jobs (machine_id, due_at);
CREATE INDEX jobs_gone_wrong ON jobs (due_at, id) WHERE deadline_at IS NULL AND status <> 'ok';
CREATE INDEX open_jobs_by_deadline ON jobs (deadline_at) WHERE deadline_at IS NOT NULL;
CREATE INDEX open_jobs_by_machine ON jobs (machine_id, due_at) WHERE deadline_at IS NOT NULL;

CREATE TABLE tests (
    id BIGINT PRIMARY KEY,
    kind TEXT NOT NULL,
    -- Equal for tests whose results may be ranked together.
    rank_key TEXT NOT NULL,
    document TEXT NOT NULL
);

-- Everything that a comparison can vary, but the test.
CREATE TABLE setups (
    id BIGINT PRIMARY KEY,
    machine_id BLOB REFERENCES machines,
    sighting_id BLOB REFERENCES sightings,
    interface TEXT,
    enclosure_key TEXT,
    target TEXT,
    os TEXT,
    kernel TEXT,
    cpu TEXT,
    chipset TEXT,
    filesystem TEXT,
    firmware TEXT,
    source TEXT NOT NULL,
    tags TEXT NOT NULL
);
CREATE INDEX setups_by_machine ON setups (machine_id);
CREATE INDEX setups_by_sighting ON setups (sighting_id);

CREATE TABLE setup_tags (
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    setup_id BIGINT NOT NULL REFERENCES setups,
    PRIMARY KEY (name, value, setup_id)
);
CREATE INDEX setup_tags_by_setup ON setup_tags (setup_id);

-- A result's conditions, without the readings that differ every time.
CREATE TABLE snapshots (
    id BIGINT PRIMARY KEY,
    document TEXT NOT NULL
);

-- Each imported file, as it came.
CREATE TABLE imports (
    id BLOB PRIMARY KEY,
    document TEXT NOT NULL,
    original BLOB NOT NULL
);

CREATE TABLE results (
    id BLOB PRIMARY KEY,
    -- Checked at the commit, so that SQLite needs no journal for each statement. See store/dialect.rs.
    setup_id BIGINT NOT NULL REFERENCES setups DEFERRABLE INITIALLY DEFERRED,
    test_id BIGINT NOT NULL,
    snapshot_id BIGINT NOT NULL,
    campaign_id BLOB,
    job_id BLOB,
    test_index BIGINT,
    attempt BIGINT,
    import_id BLOB,
    -- What lists are sorted by: when it started or, if that is unknown, when it was stored.
    placed_at BIGINT NOT NULL,
    started_at BIGINT,
    finished_at BIGINT,
    -- Copies from the measurement, for filters and comparisons. The figures are the headline metric's.
    status TEXT NOT NULL,
    value DOUBLE PRECISION,
    low DOUBLE PRECISION,
    high DOUBLE PRECISION,
    cached BOOLEAN NOT NULL,
    cpu_bound BOOLEAN NOT NULL,
    -- The warnings that are findings too, cut short enough for an index.
    noted TEXT,
    bytes_written BIGINT,
    free_bytes BIGINT,
    temperature DOUBLE PRECISION,
    excluded BOOLEAN NOT NULL,
    note TEXT,
    measurement TEXT NOT NULL
);
CREATE INDEX results_with_notes ON results (id) WHERE note IS NOT NULL;
CREATE INDEX results_by_time ON results (placed_at, id);
-- Past its first three columns, it only spares the analysis a visit to each row.
CREATE INDEX results_by_setup
    ON results (setup_id, test_id, placed_at, id, started_at, status, excluded, cached, cpu_bound, value, low, high, noted);
CREATE UNIQUE INDEX results_by_job ON results (job_id, test_index, attempt) WHERE job_id IS NOT NULL;
CREATE INDEX results_not_ok ON results (placed_at, id) WHERE status <> 'ok';

CREATE TABLE series (
    result_id BLOB PRIMARY KEY REFERENCES results ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    -- Its result's `placed_at`, until it has been thinned.
    whole_since BIGINT,
    document TEXT NOT NULL
);
CREATE INDEX whole_series ON series (whole_since) WHERE whole_since IS NOT NULL;

-- What the analysis must look at again. See store/changes.rs.
CREATE TABLE changes (
    id BLOB PRIMARY KEY,
    mark BIGINT NOT NULL,
    noted_at BIGINT NOT NULL,
    document TEXT NOT NULL
);
CREATE INDEX changes_by_mark ON changes (mark);

CREATE TABLE alerts (
    id BLOB PRIMARY KEY,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    title TEXT NOT NULL,
    text TEXT NOT NULL,
    machine_id BLOB,
    drive_id BLOB,
    campaign_id BLOB,
    raised_at BIGINT NOT NULL,
    resolved_at BIGINT
);
CREATE UNIQUE INDEX open_alerts ON alerts (subject) WHERE resolved_at IS NULL;

CREATE TABLE webhooks (
    id BLOB PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    url TEXT NOT NULL,
    format TEXT NOT NULL,
    problem TEXT
);

-- Messages that have not reached their webhook yet.
CREATE TABLE deliveries (
    id BLOB PRIMARY KEY,
    webhook_id BLOB NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    message TEXT NOT NULL,
    attempts BIGINT NOT NULL,
    due_at BIGINT NOT NULL
);
CREATE INDEX deliveries_by_webhook ON deliveries (webhook_id, id);
