-- Keep this in step with ../sqlite.
--
-- Every metric and every condition can be compared. What was copied out of a result for the analysis goes, and
-- summaries that are derived from whole results take its place.

-- A table with checks pending can't be altered.
SET CONSTRAINTS ALL IMMEDIATE;

-- Postgres refuses a JSON document that holds a NUL.
CREATE FUNCTION as_jsonb(document TEXT) RETURNS JSONB LANGUAGE SQL IMMUTABLE PARALLEL SAFE
AS $$ SELECT replace(document, '\u0000', '\ufffd')::jsonb $$;

DROP INDEX results_by_setup;
ALTER TABLE results DROP COLUMN value;
ALTER TABLE results DROP COLUMN low;
ALTER TABLE results DROP COLUMN high;
ALTER TABLE results DROP COLUMN cached;
ALTER TABLE results DROP COLUMN cpu_bound;
ALTER TABLE results DROP COLUMN noted;
ALTER TABLE tests DROP COLUMN rank_key;

ALTER TABLE setups ADD COLUMN layers TEXT;
ALTER TABLE setups ADD COLUMN mount_options TEXT;
ALTER TABLE setups ADD COLUMN power_source TEXT;
ALTER TABLE setups ADD COLUMN power_policy TEXT;
ALTER TABLE setups ADD COLUMN agent_version TEXT;
-- The engine that ran, for a test that asked for `auto`.
ALTER TABLE tests ADD COLUMN engine TEXT;

-- The new conditions are in each result's snapshot. A setup is split wherever its results differ in them. Any id that
-- is not taken will do, so a new one is the exclusive or of the old one and that of a snapshot.
CREATE TEMPORARY TABLE split_setups AS
SELECT *, (setup_id | first_snapshot) - (setup_id & first_snapshot) AS new_id
FROM (
    SELECT *, MIN(snapshot_id)
        OVER (PARTITION BY setup_id, layers, mount_options, power_source, power_policy, agent_version) AS first_snapshot
    FROM (
        SELECT p.setup_id, p.snapshot_id,
            (SELECT string_agg(value, ', ') FROM jsonb_array_elements_text(n.document -> 'volume' -> 'layers')) AS layers,
            n.document -> 'volume' ->> 'mount_options' AS mount_options,
            n.document -> 'machine' ->> 'power_source' AS power_source,
            n.document -> 'machine' ->> 'power_policy' AS power_policy,
            n.document ->> 'agent_version' AS agent_version
        FROM (SELECT DISTINCT setup_id, snapshot_id FROM results) p
        JOIN (SELECT id, as_jsonb(document) AS document FROM snapshots) n ON n.id = p.snapshot_id
    ) recorded
    WHERE COALESCE(layers, mount_options, power_source, power_policy, agent_version) IS NOT NULL
) grouped;
CREATE UNIQUE INDEX split_setups_by_result ON split_setups (setup_id, snapshot_id);

INSERT INTO setups (
    id, machine_id, sighting_id, interface, enclosure_key, target, os, kernel, cpu, chipset, filesystem, firmware, source,
    tags, layers, mount_options, power_source, power_policy, agent_version
)
SELECT s.new_id, u.machine_id, u.sighting_id, u.interface, u.enclosure_key, u.target, u.os, u.kernel, u.cpu, u.chipset,
    u.filesystem, u.firmware, u.source, u.tags, s.layers, s.mount_options, s.power_source, s.power_policy, s.agent_version
FROM split_setups s JOIN setups u ON u.id = s.setup_id
WHERE s.snapshot_id = s.first_snapshot;

INSERT INTO setup_tags (name, value, setup_id)
SELECT t.name, t.value, s.new_id
FROM split_setups s JOIN setup_tags t ON t.setup_id = s.setup_id
WHERE s.snapshot_id = s.first_snapshot;

UPDATE results SET setup_id = s.new_id
FROM split_setups s WHERE s.setup_id = results.setup_id AND s.snapshot_id = results.snapshot_id;
DROP TABLE split_setups;

-- Likewise, a test is split by the engine that ran.
CREATE TEMPORARY TABLE split_tests AS
SELECT *, (test_id | number) - (test_id & number) AS new_id
FROM (
    SELECT *, ROW_NUMBER() OVER (PARTITION BY test_id ORDER BY engine) AS number
    FROM (
        SELECT DISTINCT test_id, as_jsonb(measurement) -> 'details' ->> 'engine' AS engine
        FROM results WHERE test_id IN (SELECT id FROM tests WHERE as_jsonb(document) ->> 'engine' = 'auto')
    ) recorded
    WHERE engine IS NOT NULL
) numbered;

INSERT INTO tests (id, kind, document, engine)
SELECT s.new_id, t.kind, t.document, s.engine FROM split_tests s JOIN tests t ON t.id = s.test_id;

UPDATE results SET test_id = s.new_id
FROM split_tests s
WHERE s.test_id = results.test_id AND s.engine = as_jsonb(results.measurement) -> 'details' ->> 'engine';
DROP TABLE split_tests;

-- Its last two columns spare a count, and a list by status, a visit to each row.
CREATE INDEX results_by_history ON results (setup_id, test_id, placed_at, id, status, excluded);

DELETE FROM setup_tags WHERE NOT EXISTS (SELECT 1 FROM results r WHERE r.setup_id = setup_tags.setup_id);
DELETE FROM setups WHERE NOT EXISTS (SELECT 1 FROM results r WHERE r.setup_id = setups.id);

-- One for each history. They are derived from the results, and are made again if `summary_format` doesn't fit.
CREATE TABLE summaries (
    id BIGINT PRIMARY KEY,
    content BYTEA NOT NULL
);

CREATE TABLE summary_format (
    format TEXT PRIMARY KEY
);

-- An entry stays in the log until the stored summaries include it.
DELETE FROM changes;
ALTER TABLE changes ADD COLUMN summarised BOOLEAN NOT NULL DEFAULT FALSE;

-- For other programs: one row for each metric of each result. docs/operating.md describes it.
CREATE VIEW result_metrics AS
SELECT
    r.id AS result_id,
    to_timestamp(r.started_at / 1000.0) AS time,
    r.started_at AS time_ms,
    m.name AS machine,
    COALESCE(d.nickname, d.name) AS drive,
    u.interface,
    COALESCE(e.name, u.enclosure_key) AS enclosure,
    u.target, u.os, u.kernel, u.cpu, u.chipset, u.filesystem, u.layers, u.mount_options, u.firmware,
    u.power_source, u.power_policy, u.source,
    as_jsonb(u.tags) AS tags,
    t.kind,
    as_jsonb(t.document) ->> 'name' AS test_name,
    as_jsonb(t.document) AS test,
    COALESCE(t.engine, as_jsonb(t.document) ->> 'engine') AS engine,
    r.status, r.excluded,
    (SELECT string_agg(value ->> 'code', ', ') FROM jsonb_array_elements(as_jsonb(r.measurement) -> 'warnings')) AS warnings,
    metric.key AS metric,
    CAST(metric.value ->> 'value' AS DOUBLE PRECISION) AS value,
    CAST(metric.value ->> 'low' AS DOUBLE PRECISION) AS low,
    CAST(metric.value ->> 'high' AS DOUBLE PRECISION) AS high,
    metric.value ->> 'unit' AS unit
FROM results r
JOIN setups u ON u.id = r.setup_id
JOIN tests t ON t.id = r.test_id
LEFT JOIN machines m ON m.id = u.machine_id
LEFT JOIN sightings s ON s.id = u.sighting_id
LEFT JOIN drives d ON d.id = s.drive_id
LEFT JOIN enclosures e ON e.enclosure_key = u.enclosure_key
CROSS JOIN jsonb_each(as_jsonb(r.measurement) -> 'metrics') AS metric;
