


SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;


CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);



CREATE TABLE public.alerts (
    id uuid NOT NULL,
    kind text NOT NULL,
    subject text NOT NULL,
    title text NOT NULL,
    text text NOT NULL,
    machine_id uuid,
    drive_id uuid,
    campaign_id uuid,
    raised_at bigint NOT NULL,
    resolved_at bigint
);



CREATE TABLE public.campaigns (
    id uuid NOT NULL,
    name text NOT NULL,
    name_key text,
    draft text NOT NULL,
    tests text NOT NULL,
    paused boolean NOT NULL,
    deleted boolean NOT NULL,
    standing boolean NOT NULL,
    next_due_at bigint,
    created_at bigint NOT NULL
);



CREATE TABLE public.changes (
    id uuid NOT NULL,
    mark bigint NOT NULL,
    noted_at bigint NOT NULL,
    document text NOT NULL
);



CREATE TABLE public.controllers (
    id uuid NOT NULL,
    seen_at bigint NOT NULL
);



CREATE TABLE public.credentials (
    id uuid NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    hash text NOT NULL,
    created_at bigint NOT NULL,
    expires_at bigint,
    uses_left bigint,
    read_only boolean NOT NULL,
    maker_id uuid,
    replaces uuid
);



CREATE TABLE public.deliveries (
    id uuid NOT NULL,
    webhook_id uuid NOT NULL,
    message text NOT NULL,
    attempts bigint NOT NULL,
    due_at bigint NOT NULL
);



CREATE TABLE public.drives (
    id uuid NOT NULL,
    name text NOT NULL,
    nickname text,
    serial text
);



CREATE TABLE public.enclosures (
    enclosure_key text NOT NULL,
    name text NOT NULL
);



CREATE TABLE public.identifiers (
    hash bigint NOT NULL,
    sighting_id uuid NOT NULL
);



CREATE TABLE public.imports (
    id uuid NOT NULL,
    document text NOT NULL,
    original bytea NOT NULL
);



CREATE TABLE public.jobs (
    id uuid NOT NULL,
    round_id uuid NOT NULL,
    campaign_id uuid NOT NULL,
    machine_id uuid NOT NULL,
    target text,
    drive_fingerprint text,
    shared text,
    due_at bigint NOT NULL,
    status text NOT NULL,
    life text NOT NULL,
    deadline_at bigint,
    ready_test bigint,
    ready_at bigint
);



CREATE TABLE public.machines (
    id uuid NOT NULL,
    name text NOT NULL,
    name_key text NOT NULL,
    state text NOT NULL,
    labels text NOT NULL,
    facts text NOT NULL,
    networks text DEFAULT '[]'::text NOT NULL,
    boot_id text,
    inventory_hash bigint,
    secret_hash text,
    agent_version text,
    capabilities text DEFAULT '[]'::text NOT NULL,
    problem text,
    created_at bigint NOT NULL,
    last_seen_at bigint,
    controller_id uuid,
    connection_id uuid,
    instance_id uuid
);



CREATE TABLE public.questions (
    drive_id uuid NOT NULL,
    other_id uuid NOT NULL,
    evidence text NOT NULL
);



CREATE TABLE public.results (
    id uuid NOT NULL,
    setup_id bigint NOT NULL,
    test_id bigint NOT NULL,
    snapshot_id bigint NOT NULL,
    campaign_id uuid,
    job_id uuid,
    test_index bigint,
    attempt bigint,
    import_id uuid,
    placed_at bigint NOT NULL,
    started_at bigint,
    finished_at bigint,
    status text NOT NULL,
    value double precision,
    low double precision,
    high double precision,
    cached boolean NOT NULL,
    cpu_bound boolean NOT NULL,
    noted text,
    bytes_written bigint,
    free_bytes bigint,
    temperature double precision,
    excluded boolean NOT NULL,
    note text,
    measurement text NOT NULL
);



CREATE TABLE public.rounds (
    id uuid NOT NULL,
    campaign_id uuid NOT NULL,
    due_at bigint NOT NULL,
    cause text NOT NULL,
    terms text NOT NULL,
    tests text NOT NULL
);



CREATE TABLE public.series (
    result_id uuid NOT NULL,
    whole_since bigint,
    document text NOT NULL
);



CREATE TABLE public.settings (
    name text NOT NULL,
    value text NOT NULL
);



CREATE TABLE public.setup_tags (
    name text NOT NULL,
    value text NOT NULL,
    setup_id bigint NOT NULL
);



CREATE TABLE public.setups (
    id bigint NOT NULL,
    machine_id uuid,
    sighting_id uuid,
    interface text,
    enclosure_key text,
    target text,
    os text,
    kernel text,
    cpu text,
    chipset text,
    filesystem text,
    firmware text,
    source text NOT NULL,
    tags text NOT NULL
);



CREATE TABLE public.sightings (
    id uuid NOT NULL,
    drive_id uuid NOT NULL,
    machine_id uuid,
    fingerprint text NOT NULL,
    enclosure_key text,
    facts text NOT NULL,
    certainty text NOT NULL,
    reason text NOT NULL,
    first_seen_at bigint NOT NULL,
    last_seen_at bigint NOT NULL,
    offer text,
    announced boolean DEFAULT false NOT NULL
);



CREATE TABLE public.snapshots (
    id bigint NOT NULL,
    document text NOT NULL
);



CREATE TABLE public.targets (
    machine_id uuid NOT NULL,
    path text NOT NULL,
    sighting_id uuid,
    read_only boolean NOT NULL,
    problem text
);



CREATE TABLE public.tests (
    id bigint NOT NULL,
    kind text NOT NULL,
    rank_key text NOT NULL,
    document text NOT NULL
);



CREATE TABLE public.webhooks (
    id uuid NOT NULL,
    name text NOT NULL,
    url text NOT NULL,
    format text NOT NULL,
    problem text
);



INSERT INTO public._sqlx_migrations VALUES (1, 'initial', '2026-12-25 19:40:20.232303+00', true, '\xc3cd36f8d858363a2d2f3bc7cccb7d2f4aec147667cc249162c2af53892c5b1364d56da94a996406ac54d3842e6a0bca', 242166666);



INSERT INTO public.alerts VALUES ('01a2aeb7-e90c-7433-8b65-3b9db4722818', 'regression', 'regression 01a2aeb7-d9fd-7537-971e-61a031d2c6a9 980144e6-6414-81b7-92ed-4e8c3159876e SATA III 2026-01-11', 'SSD over SATA III on desk: 4 KiB random read fell 30% on 11 January 2026.', 'It went from 1,000 IOPS to 700 IOPS, the medians of 10 and 3 results. Nothing that was recorded changed at that moment.', '01a2aeb7-d9fd-7537-971e-61a031d2c6a9', '980144e6-6414-81b7-92ed-4e8c3159876e', NULL, 1798227618054, NULL);



INSERT INTO public.campaigns VALUES ('01a2aeb7-9fb0-77b9-9ad3-29827c930400', 'kinds', NULL, '{"name":null,"suite":{"file_name":"kinds.toml","text":"test = [\n        { kind = \"disk\", pattern = \"randrw\", size = \"4m\", warmup = \"0s\", duration = \"50ms\", repeat = 3 },\n        { kind = \"aging\", size = \"4m\", duration = \"20ms\" },\n        { kind = \"stream\", size = \"4m\", verify = true },\n        { kind = \"surface\", points = 4, sample = \"1m\", repeat = 1 },\n        { kind = \"fsync\", duration = \"20ms\", repeat = 1 },\n        { kind = \"files\", operation = \"rewrite\", files = 10, repeat = 1 },\n        { kind = \"copy\", size = \"1m\", repeat = 1 },\n        { kind = \"command\", run = \"nothing\", repeat = 2 },\n        { kind = \"command\", run = \"false\" },\n        { kind = \"throughput\", peer = \"nas\", warmup = \"0s\", duration = \"50ms\" },\n        { kind = \"latency\", peer = \"nas\", duration = \"100ms\" },\n        { kind = \"mtu\", peer = \"nas\" },\n        { kind = \"ping\", host = \"127.0.0.1\", duration = \"100ms\", interval = \"20ms\" },\n        { kind = \"route\", host = \"127.0.0.1\" },\n        { kind = \"dns\", host = \"www.lab.test\", resolver = \"127.0.0.2:53476\", port = 0, repeat = 2 },\n        { kind = \"http\", url = \"http://127.0.0.1:44501/healthz\", repeat = 2 },\n        ]"},"settings":{"on":["laptop"],"drives":[],"drive_kinds":[],"interfaces":[],"targets":[],"schedule":null,"timezone":null,"events":[],"allow_writes":false,"quiet_hours":null,"only_on_mains":false,"only_when_idle":false,"catch_up":null,"together":false,"wake":false,"tags":{"cable":"short"},"note":null}}', '[{"kind":"disk","pattern":"randrw","block":4096,"queue_depth":32,"threads":1,"read_percent":50,"size":4194304,"warmup":0.0,"duration":0.05,"repeat":3,"cache":"bypass","engine":"auto"},{"kind":"aging","pattern":"randwrite","block":4096,"queue_depth":32,"size":4194304,"overwrite":2,"duration":0.02,"max_duration":1800.0},{"kind":"stream","size":4194304,"block":4194304,"buffered":false,"verify":true,"max_duration":300.0},{"kind":"surface","points":4,"sample":1048576,"block":524288,"repeat":1,"max_duration":300.0},{"kind":"fsync","block":4096,"size":67108864,"duration":0.02,"repeat":1},{"kind":"files","operation":"rewrite","size":1073741824,"max_duration":10.0,"repeat":1},{"kind":"copy","files":1,"size":1048576,"max_duration":30.0,"repeat":1},{"kind":"command","run":"nothing","warmup_runs":1,"warmup":0.0,"repeat":2,"timeout":3600.0,"cache":"warm","nice":0,"load":"idle"},{"kind":"command","run":"false","warmup_runs":1,"warmup":0.0,"repeat":5,"timeout":3600.0,"cache":"warm","nice":0,"load":"idle"},{"kind":"throughput","peer":"nas","protocol":"tcp","direction":"upload","streams":1,"warmup":0.0,"duration":0.05,"repeat":1},{"kind":"latency","peer":"nas","duration":0.1,"interval":0.02,"size":172,"load":"idle"},{"kind":"mtu","peer":"nas"},{"kind":"ping","host":"127.0.0.1","duration":0.1,"interval":0.02},{"kind":"route","host":"127.0.0.1","hops":30},{"kind":"dns","host":"www.lab.test","resolver":"127.0.0.2:53476","port":0,"repeat":2,"timeout":2.0},{"kind":"http","url":"http://127.0.0.1:44501/healthz","direction":"download","size":1048576,"repeat":2,"timeout":20.0}]', false, false, false, NULL, 1798227599280);
INSERT INTO public.campaigns VALUES ('01a2aeb7-d3d7-743f-a8fe-27366a1e6b10', 'brief', NULL, '{"name":null,"suite":{"file_name":"brief.toml","text":"[[test]]\nkind = ''disk''\npattern = ''read''\nblock = ''4k''\nqueue_depth = 1\nsize = ''4m''\nwarmup = ''0s''\nduration = ''100ms''\nrepeat = 2\n"},"settings":{"on":["nas"],"drives":[],"drive_kinds":[],"interfaces":[],"targets":[],"schedule":null,"timezone":null,"events":[],"allow_writes":false,"quiet_hours":null,"only_on_mains":false,"only_when_idle":false,"catch_up":null,"together":false,"wake":false,"tags":{},"note":null}}', '[{"kind":"disk","pattern":"read","block":4096,"queue_depth":1,"threads":1,"size":4194304,"warmup":0.0,"duration":0.1,"repeat":2,"cache":"bypass","engine":"auto"}]', false, false, false, NULL, 1798227612631);
INSERT INTO public.campaigns VALUES ('01a2aeb7-d63a-7213-853b-110f2f7751b3', 'battery', NULL, '{"name":null,"suite":{"file_name":"battery.toml","text":"[[test]]\nkind = ''battery''\nfloor = 5\ninterval = ''200ms''"},"settings":{"on":["laptop"],"drives":[],"drive_kinds":[],"interfaces":[],"targets":[],"schedule":null,"timezone":null,"events":[],"allow_writes":false,"quiet_hours":null,"only_on_mains":false,"only_when_idle":false,"catch_up":null,"together":false,"wake":false,"tags":{},"note":null}}', '[{"kind":"battery","load":"idle","floor":5,"interval":0.2,"wait":1800.0,"timeout":172800.0}]', false, false, false, NULL, 1798227613242);
INSERT INTO public.campaigns VALUES ('01a2aeb7-d794-7349-a99f-d4dbcd821581', 'yearly', 'yearly', '{"name":"yearly","suite":{"file_name":"yearly.toml","text":"name = ''yearly''\non = [''role=laptop'']\nschedule = ''0 3 1 6 *''\ntimezone = ''Europe/Berlin''\nquiet_hours = ''12:00-13:00''\nevents = [''new_drive'']\nnote = ''Is it slower?''\n[[test]]\nkind = ''disk''\npattern = ''randread''\nblock = ''4k''\nqueue_depth = 1\nsize = ''4m''\nwarmup = ''0s''\nduration = ''100ms''\nrepeat = 2\n"},"settings":{"on":["role=laptop"],"drives":[],"drive_kinds":[],"interfaces":[],"targets":[],"schedule":"0 3 1 6 *","timezone":"Europe/Berlin","events":["new_drive"],"allow_writes":false,"quiet_hours":"12:00-13:00","only_on_mains":false,"only_when_idle":false,"catch_up":null,"together":false,"wake":false,"tags":{},"note":"Is it slower?"}}', '[{"kind":"disk","pattern":"randread","block":4096,"queue_depth":1,"threads":1,"size":4194304,"warmup":0.0,"duration":0.1,"repeat":2,"cache":"bypass","engine":"auto"}]', false, false, true, 1811811600000, 1798227613588);
INSERT INTO public.campaigns VALUES ('01a2aeb7-ed3f-7575-81c8-249a8d62a146', 'last', NULL, '{"name":null,"suite":{"file_name":"last.toml","text":"[[test]]\nkind = ''command''\nrun = [''sh'', ''-c'', ''until [ -e go ]; do sleep 0.1; done'']\nwarmup = 0\nrepeat = 1\n[[test]]\nkind = ''disk''\npattern = ''read''\nblock = ''4k''\nqueue_depth = 1\nsize = ''4m''\nwarmup = ''0s''\nduration = ''60s''\nrepeat = 1\n"},"settings":{"on":["laptop"],"drives":[],"drive_kinds":[],"interfaces":[],"targets":["/mnt/frozen-target"],"schedule":null,"timezone":null,"events":[],"allow_writes":false,"quiet_hours":null,"only_on_mains":false,"only_when_idle":false,"catch_up":null,"together":false,"wake":false,"tags":{},"note":null}}', '[{"kind":"command","run":"sh -c ''until [ -e go ]; do sleep 0.1; done''","warmup_runs":0,"warmup":0.0,"repeat":1,"timeout":3600.0,"cache":"warm","nice":0,"load":"idle"},{"kind":"disk","pattern":"read","block":4096,"queue_depth":1,"threads":1,"size":4194304,"warmup":0.0,"duration":60.0,"repeat":1,"cache":"bypass","engine":"auto"}]', false, false, false, NULL, 1798227619135);



INSERT INTO public.changes VALUES ('01a2aeb7-f3c1-733f-8577-3c9f13e3562a', 105749, 1798227620801, '{"machine":"01a2aeb7-9ebd-70e8-be8b-0e6092c7f5d9"}');
INSERT INTO public.changes VALUES ('01a2aeb7-f40f-762e-8701-6f4df03064ed', 105751, 1798227620879, '{"machine":"01a2aeb7-9ebd-70e8-be8b-0e6092c7f5d9"}');



INSERT INTO public.controllers VALUES ('01a2aeb7-9a51-7388-a1bd-d76f6d32d6b9', 1798227597979);
INSERT INTO public.controllers VALUES ('01a2aeb7-f327-703d-af37-7db34522e0f8', 1798227620743);



INSERT INTO public.credentials VALUES ('01a2aeb7-9a53-757a-8716-2eeecca7d5dc', 'token', 'data folder', '4V4KT7TRADJ5j42zx4pBvOCS6fka4ids446Qg360ZXY', 1798227597907, NULL, NULL, false, NULL, NULL);
INSERT INTO public.credentials VALUES ('01a2aeb7-9af7-7007-a72c-3102b8980de7', 'invitation', '', 'JqFZwNnjvCuEWyH1aPNkkGWXcfyRAV5yMOMkJ3MB4ZI', 1798227598071, 1798313998071, 0, false, NULL, NULL);
INSERT INTO public.credentials VALUES ('01a2aeb7-9e7d-77f8-bf78-551a0cc54bc2', 'invitation', '', 'Nkve8MqvFidSVqQ0qqKl3di9yPCrWZrV121nSgcCNaQ', 1798227598973, 1798313998973, 0, false, NULL, NULL);
INSERT INTO public.credentials VALUES ('01a2aeb7-db38-708c-b12b-751478d4afab', 'invitation', '', 'WJ-Ivq-S3SyNNeBbWDJNs9yiNH95_HN1LXhAs1ITTaw', 1798227614520, 1798314014520, 3, false, NULL, NULL);
INSERT INTO public.credentials VALUES ('01a2aeb7-db69-70cd-8962-31a2313773a4', 'sign_in_link', 'data folder', 'qg-2L-Z5ud7xuSSw3nI_8c1oL9jp2kNYJHPmLaQ2jIE', 1798227614569, 1798314014569, 1, false, '01a2aeb7-9a53-757a-8716-2eeecca7d5dc', NULL);
INSERT INTO public.credentials VALUES ('01a2aeb7-ee5e-71d6-acb0-3ad6d1dbf826', 'token', 'wall', 'ZqdpKy7vhqiFdmEBpDyxRZgn_8LogCenWV3o_eAgvko', 1798227619422, NULL, NULL, true, NULL, NULL);
INSERT INTO public.credentials VALUES ('01a2aeb7-f332-73be-a692-141def93a295', 'token', 'data folder', 'K13kNbgIEXntlO2EfW4XwvbU1HasuMmZN9nztajx6OU', 1798227620658, NULL, NULL, false, NULL, NULL);



INSERT INTO public.deliveries VALUES ('01a2aeb7-e90f-7240-9b5c-ed380fb800bd', '01a2aeb7-9f72-739e-9daf-38d4ac5ee7e2', '{"event":"alert","title":"SSD over SATA III on desk: 4 KiB random read fell 30% on 11 January 2026.","text":"It went from 1,000 IOPS to 700 IOPS, the medians of 10 and 3 results. Nothing that was recorded changed at that moment.","at":"2026-12-25T19:40:18.054Z","alert":{"id":"01a2aeb7-e90c-7433-8b65-3b9db4722818","kind":"regression","subject":"regression 01a2aeb7-d9fd-7537-971e-61a031d2c6a9 980144e6-6414-81b7-92ed-4e8c3159876e SATA III 2026-01-11","title":"SSD over SATA III on desk: 4 KiB random read fell 30% on 11 January 2026.","text":"It went from 1,000 IOPS to 700 IOPS, the medians of 10 and 3 results. Nothing that was recorded changed at that moment.","machine_id":"01a2aeb7-d9fd-7537-971e-61a031d2c6a9","drive_id":"980144e6-6414-81b7-92ed-4e8c3159876e","campaign_id":null,"raised_at":"2026-12-25T19:40:18.054Z","resolved_at":null}}', 1, 1798227621046);



INSERT INTO public.drives VALUES ('01a2aeb7-9db7-767d-9274-3eb688b07b96', 'Samsung SSD 850 EVO 250GB', NULL, 'S21NNXAG918273K');
INSERT INTO public.drives VALUES ('01a2aeb7-9ed4-7069-bc0e-b484afbd4c6c', 'WDC WD2500BEKT-75PVMT1', 'old faithful', 'WD-WXK1E83CFA72');
INSERT INTO public.drives VALUES ('01a2aeb7-9ed6-763e-b25a-65fdb18fa8ec', 'Samsung SSD 850 EVO 250GB', NULL, 'S21NNXAG918273K');
INSERT INTO public.drives VALUES ('e4f0b142-f7f2-8b47-a441-7cdd670a7fde', 'Samsung 850 EVO', NULL, NULL);
INSERT INTO public.drives VALUES ('980144e6-6414-81b7-92ed-4e8c3159876e', 'SSD', NULL, NULL);



INSERT INTO public.enclosures VALUES ('174c:55aa', 'the black dock');



INSERT INTO public.identifiers VALUES (6809782978572802331, 'c16d75c3-c142-8077-8811-ea103560cb6b');
INSERT INTO public.identifiers VALUES (4747041974137019627, 'c16d75c3-c142-8077-8811-ea103560cb6b');
INSERT INTO public.identifiers VALUES (8781754692956324777, 'c16d75c3-c142-8077-8811-ea103560cb6b');
INSERT INTO public.identifiers VALUES (5182458352804532001, '02fc67db-5758-857e-96c5-80649a470143');
INSERT INTO public.identifiers VALUES (4796922554511987615, '02fc67db-5758-857e-96c5-80649a470143');
INSERT INTO public.identifiers VALUES (-8326600663053427267, '02fc67db-5758-857e-96c5-80649a470143');
INSERT INTO public.identifiers VALUES (6809782978572802331, 'b4b82a46-2a1d-8b64-9f60-e05472b166ed');
INSERT INTO public.identifiers VALUES (4747041974137019627, 'b4b82a46-2a1d-8b64-9f60-e05472b166ed');
INSERT INTO public.identifiers VALUES (8781754692956324777, 'b4b82a46-2a1d-8b64-9f60-e05472b166ed');



INSERT INTO public.imports VALUES ('01a2aeb7-d879-715d-b891-b59f31f74b2c', '{"id":"01a2aeb7-d879-715d-b891-b59f31f74b2c","name":"table.csv","imported_at":"2026-12-25T19:40:13.817Z","sources":["spreadsheet"],"results":1,"added":1,"remarks":[]}', '\x4d616368696e652c44726976652c496e746572666163652c536571207772697465204d422f730ac3896d696c652773204d61632c53616d73756e67203835302045564f2c4669726557697265203830302c37312e350a');
INSERT INTO public.imports VALUES ('01a2aeb7-d9fc-7526-8891-9685b1867b7d', '{"id":"01a2aeb7-d9fc-7526-8891-9685b1867b7d","name":"days.csv","imported_at":"2026-12-25T19:40:14.204Z","sources":["spreadsheet"],"results":13,"added":13,"remarks":[]}', '\x446174652c4d616368696e652c44726976652c496e746572666163652c346b2072616e646f6d20726561642028494f5053290a323032362d30312d30312c6465736b2c5353442c53415441204949492c313030300a323032362d30312d30322c6465736b2c5353442c53415441204949492c313031300a323032362d30312d30332c6465736b2c5353442c53415441204949492c3939300a323032362d30312d30342c6465736b2c5353442c53415441204949492c313030350a323032362d30312d30352c6465736b2c5353442c53415441204949492c3939350a323032362d30312d30362c6465736b2c5353442c53415441204949492c313030300a323032362d30312d30372c6465736b2c5353442c53415441204949492c313031300a323032362d30312d30382c6465736b2c5353442c53415441204949492c3939300a323032362d30312d30392c6465736b2c5353442c53415441204949492c313030350a323032362d30312d31302c6465736b2c5353442c53415441204949492c3939350a323032362d30312d31312c6465736b2c5353442c53415441204949492c3730300a323032362d30312d31322c6465736b2c5353442c53415441204949492c3730350a323032362d30312d31332c6465736b2c5353442c53415441204949492c3639350a');



INSERT INTO public.jobs VALUES ('bd948a5f-6fbb-8e70-818f-38161a64b792', '01a2aeb7-9fb4-7429-b910-ab3d14f96ee0', '01a2aeb7-9fb0-77b9-9ad3-29827c930400', '01a2aeb7-9d9b-7598-859a-378c16268307', '/mnt/frozen-target', NULL, NULL, 1798227599284, 'failed', '{"status":"failed","reason":"`false` exited with status 1","attempt":1,"reported":1,"crashes":0,"cancel_asked":false,"presumed":false,"closes_at":"2027-01-01T19:39:59.284Z","started_at":"2026-12-25T19:39:59.311Z","ended_at":"2026-12-25T19:40:12.406Z","log":[{"at":"2026-12-25T19:39:59.311Z","text":"started"},{"at":"2026-12-25T19:40:12.406Z","text":"failed: `false` exited with status 1"}]}', NULL, NULL, NULL);
INSERT INTO public.jobs VALUES ('7add79f9-50d7-821e-8dc8-edebb88c321a', '01a2aeb7-d3db-764a-9501-6895057a80f1', '01a2aeb7-d3d7-743f-a8fe-27366a1e6b10', '01a2aeb7-9ebd-70e8-be8b-0e6092c7f5d9', '/mnt/frozen-target', NULL, NULL, 1798227612635, 'ok', '{"status":"ok","reason":null,"attempt":1,"reported":1,"crashes":0,"cancel_asked":false,"presumed":false,"closes_at":"2027-01-01T19:40:12.635Z","started_at":"2026-12-25T19:40:12.654Z","ended_at":"2026-12-25T19:40:12.947Z","log":[{"at":"2026-12-25T19:40:12.654Z","text":"started"},{"at":"2026-12-25T19:40:12.947Z","text":"ok"}]}', NULL, NULL, NULL);
INSERT INTO public.jobs VALUES ('55a85381-ac9e-824f-9b0f-ef958faa6838', '01a2aeb7-d63b-7379-969d-09f9b277c628', '01a2aeb7-d63a-7213-853b-110f2f7751b3', '01a2aeb7-9d9b-7598-859a-378c16268307', NULL, NULL, NULL, 1798227613243, 'ok', '{"status":"ok","reason":null,"attempt":1,"reported":1,"crashes":0,"cancel_asked":false,"presumed":false,"closes_at":"2027-01-01T19:40:13.243Z","started_at":"2026-12-25T19:40:13.256Z","ended_at":"2026-12-25T19:40:13.479Z","log":[{"at":"2026-12-25T19:40:13.256Z","text":"started"},{"at":"2026-12-25T19:40:13.479Z","text":"ok"}]}', NULL, NULL, NULL);
INSERT INTO public.jobs VALUES ('c7f1aee4-2e62-847e-a9a1-e721c3c2cdbf', '01a2aeb7-ed40-704a-acb8-abfd8921bd99', '01a2aeb7-ed3f-7575-81c8-249a8d62a146', '01a2aeb7-9d9b-7598-859a-378c16268307', '/mnt/frozen-target', NULL, NULL, 1798227619136, 'running', '{"status":"running","reason":null,"attempt":1,"reported":0,"crashes":0,"cancel_asked":false,"presumed":false,"closes_at":"2027-01-01T19:40:19.136Z","started_at":"2026-12-25T19:40:19.151Z","ended_at":null,"log":[{"at":"2026-12-25T19:40:19.151Z","text":"started"}]}', 1798227679151, NULL, NULL);



INSERT INTO public.machines VALUES ('01a2aeb7-9d9b-7598-859a-378c16268307', 'laptop', 'laptop', 'active', '{"role":"laptop"}', '{"hostname":"laptop","maker":null,"model":null,"cpu":"Example CPU","cores":null,"logical_cpus":1,"architecture":null,"memory_bytes":null,"chipset":null,"os":null,"kernel":"6.1.0-example","is_virtual":null,"power_source":"battery","power_policy":null,"network_adapters":[]}', '[{"adapter":"eth0","broadcast":"198.51.100.255"}]', 'laptop', -2202203714920719018, '05dU3R9WUajFD2ddCcbB6ovqBlLQ2SV4ogyHkm3ACLQ', '0.1.0', '["disk","aging","stream","surface","fsync","files","copy","command","throughput","latency","mtu","ping","route","dns","http","battery"]', NULL, 1798227598766, 1798227598857, '01a2aeb7-9a51-7388-a1bd-d76f6d32d6b9', '01a2aeb7-9e09-703c-b045-f7bbeeb07096', '01a2aeb7-9df1-75b4-83d3-ab51e4770dca');
INSERT INTO public.machines VALUES ('01a2aeb7-d87a-7488-af95-2ebff864bf44', 'Émile''s Mac', 'émile''s mac', 'imported', '{}', '{"hostname":null,"maker":null,"model":null,"cpu":null,"cores":null,"logical_cpus":null,"architecture":null,"memory_bytes":null,"chipset":null,"os":null,"kernel":null,"is_virtual":null,"power_source":null,"power_policy":null,"network_adapters":[]}', '[]', NULL, NULL, NULL, NULL, '[]', NULL, 1798227613818, NULL, NULL, NULL, NULL);
INSERT INTO public.machines VALUES ('01a2aeb7-d9fd-7537-971e-61a031d2c6a9', 'desk', 'desk', 'imported', '{}', '{"hostname":null,"maker":null,"model":null,"cpu":null,"cores":null,"logical_cpus":null,"architecture":null,"memory_bytes":null,"chipset":null,"os":null,"kernel":null,"is_virtual":null,"power_source":null,"power_policy":null,"network_adapters":[]}', '[]', NULL, NULL, NULL, NULL, '[]', NULL, 1798227614205, NULL, NULL, NULL, NULL);
INSERT INTO public.machines VALUES ('01a2aeb7-9ebd-70e8-be8b-0e6092c7f5d9', 'nas', 'nas', 'active', '{"role":"nas"}', '{"hostname":"nas","maker":null,"model":null,"cpu":"Example CPU","cores":null,"logical_cpus":1,"architecture":null,"memory_bytes":null,"chipset":null,"os":null,"kernel":"6.1.0-example","is_virtual":null,"power_source":null,"power_policy":null,"network_adapters":[]}', '[{"adapter":"eth0","broadcast":"198.51.100.255"}]', 'nas', 4398858391419391961, 'PlQpRupRtHjfwSPSrUaTNg7bOUxkJfbSw4KgM9zLzbU', '0.1.0', '["disk","aging","stream","surface","fsync","files","copy","command","throughput","latency","mtu","ping","route","dns","http","battery"]', NULL, 1798227599053, 1798227599160, '01a2aeb7-9a51-7388-a1bd-d76f6d32d6b9', '01a2aeb7-9f38-732e-a0f1-6701a7c31a86', '01a2aeb7-9f19-763f-9b5b-21bede01b439');



INSERT INTO public.questions VALUES ('01a2aeb7-9ed6-763e-b25a-65fdb18fa8ec', '01a2aeb7-9db7-767d-9274-3eb688b07b96', 'they give the same id, but were in two machines at the same moment');



INSERT INTO public.results VALUES ('01a2aeb7-9fe5-7366-a684-54bbc3bf499e', 7802597390902935744, 804648395050921169, 5257814672503810887, '01a2aeb7-9fb0-77b9-9ad3-29827c930400', 'bd948a5f-6fbb-8e70-818f-38161a64b792', 0, 1, NULL, 1798227599332, 1798227599332, 1798227599788, 'ok', 51579.87585934983, 39726.08853353682, 80562.85693889415, false, false, NULL, 40316928, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":211271171.5198969,"low":162718058.63336682,"high":329985462.02171046,"confidence":0.9688,"best":329985462.02171046,"samples":[329417112.7014346,207379248.71640024,329985462.02171046,215163094.32339355,178547591.8999623,162718058.63336682],"unit":"bytes_per_second","better":"higher"},"cpu_per_operation_seconds":{"value":7.673524080042798e-6,"low":6.708485276222925e-6,"high":8.557169770463403e-6,"confidence":0.9688,"best":6.708485276222925e-6,"samples":[6.742763748458692e-6,6.9749853985793205e-6,6.708485276222925e-6,8.372062761506277e-6,8.529895194508008e-6,8.557169770463403e-6],"unit":"seconds","better":"lower"},"iops":{"value":51579.87585934983,"low":39726.08853353682,"high":80562.85693889415,"confidence":0.9688,"best":80562.85693889415,"samples":[80424.09978062368,50629.6993936524,80562.85693889415,52530.052325047254,43590.720678701735,39726.08853353682],"unit":"operations_per_second","better":"higher"},"latency_mean_seconds":{"value":0.0004057815313090017,"low":0.0002607794071550255,"high":0.0006484470329146816,"confidence":0.9688,"best":0.0002607794071550255,"samples":[0.00028448722342786685,0.000377074090765588,0.0002607794071550255,0.00043448897185241535,0.0005664724723112128,0.0006484470329146816],"unit":"seconds","better":"lower"},"latency_p50_seconds":{"value":0.000198656,"low":0.000164864,"high":0.00025088,"confidence":0.9688,"best":0.000164864,"samples":[0.000171008,0.000173056,0.000164864,0.00025088,0.000224256,0.000226304],"unit":"seconds","better":"lower"},"latency_p99_99_seconds":{"value":0.009605120000000002,"low":0.0014336,"high":0.020840448,"confidence":0.9688,"best":0.0014336,"samples":[0.001482752,0.018743296,0.0014336,0.001777664,0.017432576,0.020840448],"unit":"seconds","better":"lower"},"latency_p99_9_seconds":{"value":0.009588736,"low":0.0014336,"high":0.020840448,"confidence":0.9688,"best":0.0014336,"samples":[0.001482752,0.018743296,0.0014336,0.001744896,0.017432576,0.020840448],"unit":"seconds","better":"lower"},"latency_p99_seconds":{"value":0.002584576,"low":0.001384448,"high":0.020840448,"confidence":0.9688,"best":0.001384448,"samples":[0.001417216,0.003620864,0.001384448,0.001548288,0.017432576,0.020840448],"unit":"seconds","better":"lower"},"operations":{"value":17821.0,"unit":"number"},"read_bytes_per_second":{"value":106679050.89850485,"low":81253322.47911301,"high":168245203.92686382,"confidence":0.9688,"best":168245203.92686382,"samples":[168079902.8802141,104753527.37055735,168245203.92686382,108604574.42645235,88088926.34698369,81253322.47911301],"unit":"bytes_per_second","better":"higher"},"read_iops":{"value":26044.690160767786,"low":19837.2369333772,"high":41075.48923995699,"confidence":0.9688,"best":41075.48923995699,"samples":[41035.13253911477,25574.59164320248,41075.48923995699,26514.788678333094,21506.085533931564,19837.2369333772],"unit":"operations_per_second","better":"higher"},"read_latency_mean_seconds":{"value":0.00041308224801420027,"low":0.0002625162381861575,"high":0.0007238032827406764,"confidence":0.9688,"best":0.0002625162381861575,"samples":[0.00027700160125664574,0.00039211134531249995,0.0002625162381861575,0.00043405315071590053,0.000573043060296846,0.0007238032827406764],"unit":"seconds","better":"lower"},"write_bytes_per_second":{"value":104592120.62139204,"low":81464736.1542538,"high":161740258.09484664,"confidence":0.9688,"best":161740258.09484664,"samples":[161337209.8212205,102625721.3458429,161740258.09484664,106558519.89694118,90458665.55297862,81464736.1542538],"unit":"bytes_per_second","better":"higher"},"write_iops":{"value":25535.18569858204,"low":19888.851600159618,"high":39487.36769893717,"confidence":0.9688,"best":39487.36769893717,"samples":[39388.96724150891,25055.107750449926,39487.36769893717,26015.263646714156,22084.63514477017,19888.851600159618],"unit":"operations_per_second","better":"higher"},"write_latency_mean_seconds":{"value":0.00039832911015074345,"low":0.00025897272343594835,"high":0.0005732863442906574,"confidence":0.9688,"best":0.00025897272343594835,"samples":[0.0002922856888217523,0.0003617250590111643,0.00025897272343594835,0.0004349331612903226,0.0005600740135501354,0.0005732863442906574],"unit":"seconds","better":"lower"}},"warnings":[{"code":"noisy","message":"The 6 repeats disagree: the middle half of them spans 54% of their median.","remedy":"Make each repeat longer, or run it when the machine is idle."},{"code":"on_battery","message":"The machine ran on its battery, and may have slowed its CPU and links to save power.","remedy":"Plug it in; a campaign can set only_on_mains."},{"code":"small_file","message":"The file of 4 MiB may fit in the drive''s own cache.","remedy":"Use a size of 1g or more."}],"details":{"alignment_bytes":512,"bytes_written":40316928,"engine":"io_uring","extents":3,"file_bytes":4194304,"outliers":0,"queue_depth_reached":23}}');
INSERT INTO public.results VALUES ('01a2aeb7-a1b8-70f7-a3a3-a5f09877f7f3', 7802597390902935744, 2774585567664471285, 5257814672503810887, '01a2aeb7-9fb0-77b9-9ad3-29827c930400', 'bd948a5f-6fbb-8e70-818f-38161a64b792', 1, 1, NULL, 1798227599799, 1798227599799, 1798227600807, 'ok', 27713.022042032815, 20184.64736875516, 44162.26606240375, false, false, '[{"code":"not_settled","message":"The rate never settled in 25 rounds: the last five spanned 79% of their mean, and drifted by +11%.","remedy":"The figures are those of the last rounds. Raise duration and max_duration."}]', 79560704, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"as_found_bytes_per_second":{"value":97415874.23458424,"unit":"bytes_per_second","better":"higher"},"as_found_iops":{"value":23783.172420552793,"unit":"operations_per_second","better":"higher"},"bytes_per_second":{"value":113512538.28416641,"low":82676315.62242113,"high":180888641.79160577,"confidence":0.9375,"best":180888641.79160577,"samples":[113512538.28416641,85961130.52150965,157507162.03831288,180888641.79160577,82676315.62242113],"unit":"bytes_per_second","better":"higher"},"cpu_per_operation_seconds":{"value":9.299021327014218e-6,"low":9.162252487562189e-6,"high":0.000010132036855036855,"confidence":0.9375,"best":9.162252487562189e-6,"samples":[9.926603498542275e-6,9.299021327014218e-6,9.162252487562189e-6,9.199259767687434e-6,0.000010132036855036855],"unit":"seconds","better":"lower"},"iops":{"value":27713.022042032815,"low":20184.64736875516,"high":44162.26606240375,"confidence":0.9375,"best":44162.26606240375,"samples":[27713.022042032815,20986.60413122794,38453.89698200998,44162.26606240375,20184.64736875516],"unit":"operations_per_second","better":"higher"},"latency_mean_seconds":{"value":0.0007466448425655977,"low":0.0005261634646251319,"high":0.0014478736486486486,"confidence":0.9375,"best":0.0005261634646251319,"samples":[0.0007466448425655977,0.0013979006990521327,0.0005842245286069652,0.0005261634646251319,0.0014478736486486486],"unit":"seconds","better":"lower"},"latency_p50_seconds":{"value":0.000205824,"low":0.000203776,"high":0.000211968,"confidence":0.9375,"best":0.000203776,"samples":[0.00020992,0.000211968,0.000203776,0.000205824,0.000205824],"unit":"seconds","better":"lower"},"latency_p99_99_seconds":{"value":0.005996544,"low":0.004489216,"high":0.013303808,"confidence":0.9375,"best":0.004489216,"samples":[0.00475136,0.013303808,0.005996544,0.004489216,0.013172736],"unit":"seconds","better":"lower"},"latency_p99_9_seconds":{"value":0.005996544,"low":0.004489216,"high":0.013303808,"confidence":0.9375,"best":0.004489216,"samples":[0.00475136,0.013303808,0.005996544,0.004489216,0.013172736],"unit":"seconds","better":"lower"},"latency_p99_seconds":{"value":0.005996544,"low":0.004489216,"high":0.013303808,"confidence":0.9375,"best":0.004489216,"samples":[0.00475136,0.013303808,0.005996544,0.004489216,0.013172736],"unit":"seconds","better":"lower"},"operations":{"value":3266.0,"unit":"number"}},"warnings":[{"code":"busy","message":"During the test, other work took 86% of the CPUs'' time.","remedy":"Run it again when the machine is idle; a campaign can set only_when_idle."},{"code":"noisy","message":"The 5 repeats disagree: the middle half of them spans 63% of their median.","remedy":"Make each repeat longer, or run it when the machine is idle."},{"code":"on_battery","message":"The machine ran on its battery, and may have slowed its CPU and links to save power.","remedy":"Plug it in; a campaign can set only_on_mains."},{"code":"small_file","message":"The file of 4 MiB may fit in the drive''s own cache.","remedy":"Use a size of 1g or more."},{"code":"not_settled","message":"The rate never settled in 25 rounds: the last five spanned 79% of their mean, and drifted by +11%.","remedy":"The figures are those of the last rounds. Raise duration and max_duration."}],"details":{"alignment_bytes":512,"bytes_written":79560704,"engine":"io_uring","extents":3,"file_bytes":4194304,"outliers":0,"overwritten_bytes":8388608,"queue_depth_reached":25,"rounds":25,"settled":false}}');
INSERT INTO public.results VALUES ('01a2aeb7-a5ae-7696-9c42-f02c4fe90258', 7802597390902935744, -7569045154894429080, 5257814672503810887, '01a2aeb7-9fb0-77b9-9ad3-29827c930400', 'bd948a5f-6fbb-8e70-818f-38161a64b792', 2, 1, NULL, 1798227600813, 1798227600813, 1798227601053, 'ok', 63765948.92149098, NULL, NULL, false, false, NULL, 4194304, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":63765948.92149098,"unit":"bytes_per_second","better":"higher"},"final_flush_seconds":{"value":0.00423449,"unit":"seconds","better":"lower"},"sustained_bytes_per_second":{"value":63765948.92149098,"unit":"bytes_per_second","better":"higher"}},"warnings":[{"code":"on_battery","message":"The machine ran on its battery, and may have slowed its CPU and links to save power.","remedy":"Plug it in; a campaign can set only_on_mains."},{"code":"small_file","message":"The file of 4 MiB may fit in the drive''s own cache.","remedy":"Use a size of 1g or more."}],"details":{"alignment_bytes":512,"block_reached_bytes":524288,"bytes_written":4194304,"damaged_bytes":0,"extents":7,"file_bytes":4194304,"verified_bytes":4194304}}');
INSERT INTO public.results VALUES ('01a2aeb7-a6a4-723c-b817-9611aabee6bf', 7802597390902935744, 7624692720767127937, 5257814672503810887, '01a2aeb7-9fb0-77b9-9ad3-29827c930400', 'bd948a5f-6fbb-8e70-818f-38161a64b792', 3, 1, NULL, 1798227601058, 1798227601058, 1798227601160, 'ok', 846062694.53088, NULL, NULL, false, false, NULL, 0, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":846062694.53088,"best":846062694.53088,"samples":[846062694.53088],"unit":"bytes_per_second","better":"higher"},"end_bytes_per_second":{"value":951241195.8734455,"best":951241195.8734455,"samples":[951241195.8734455],"unit":"bytes_per_second","better":"higher"},"middle_bytes_per_second":{"value":1012295335.1869015,"best":1012295335.1869015,"samples":[1012295335.1869015],"unit":"bytes_per_second","better":"higher"},"seek_seconds":{"value":0.000083686702,"unit":"seconds","better":"lower"},"slope_percent":{"value":91.07913793678198,"unit":"percent"},"start_bytes_per_second":{"value":374311625.30855715,"best":374311625.30855715,"samples":[374311625.30855715],"unit":"bytes_per_second","better":"higher"}},"warnings":[{"code":"on_battery","message":"The machine ran on its battery, and may have slowed its CPU and links to save power.","remedy":"Plug it in; a campaign can set only_on_mains."}],"details":{"alignment_bytes":512,"bytes_written":0,"extents":1,"file_bytes":16777216,"read_from":"/mnt/frozen-target/film","unreadable_places":0}}');
INSERT INTO public.results VALUES ('01a2aeb7-a70e-7397-bdd9-276e96525e21', 7802597390902935744, -8206880728893027803, 5257814672503810887, '01a2aeb7-9fb0-77b9-9ad3-29827c930400', 'bd948a5f-6fbb-8e70-818f-38161a64b792', 4, 1, NULL, 1798227601164, 1798227601164, 1798227601651, 'ok', 0.0002965442769230769, NULL, NULL, false, false, NULL, 67375104, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":13308004.271717416,"best":13308004.271717416,"samples":[13308004.271717416],"unit":"bytes_per_second","better":"higher"},"cpu_per_operation_seconds":{"value":0.000045927584615384615,"best":0.000045927584615384615,"samples":[0.000045927584615384615],"unit":"seconds","better":"lower"},"iops":{"value":3249.02448039976,"best":3249.02448039976,"samples":[3249.02448039976],"unit":"operations_per_second","better":"higher"},"latency_mean_seconds":{"value":0.0002965442769230769,"best":0.0002965442769230769,"samples":[0.0002965442769230769],"unit":"seconds","better":"lower"},"latency_p50_seconds":{"value":0.000181248,"best":0.000181248,"samples":[0.000181248],"unit":"seconds","better":"lower"},"latency_p99_99_seconds":{"value":0.004145152,"best":0.004145152,"samples":[0.004145152],"unit":"seconds","better":"lower"},"latency_p99_9_seconds":{"value":0.004145152,"best":0.004145152,"samples":[0.004145152],"unit":"seconds","better":"lower"},"latency_p99_seconds":{"value":0.004145152,"best":0.004145152,"samples":[0.004145152],"unit":"seconds","better":"lower"},"operations":{"value":65.0,"unit":"number"}},"warnings":[{"code":"on_battery","message":"The machine ran on its battery, and may have slowed its CPU and links to save power.","remedy":"Plug it in; a campaign can set only_on_mains."}],"details":{"alignment_bytes":512,"bytes_written":67375104,"engine":"threads","extents":3,"file_bytes":67108864,"queue_depth_reached":1}}');
INSERT INTO public.results VALUES ('01a2aeb7-a8f6-74f3-ba6f-4dcb9f377cca', 7802597390902935744, 7095574193409122765, 5257814672503810887, '01a2aeb7-9fb0-77b9-9ad3-29827c930400', 'bd948a5f-6fbb-8e70-818f-38161a64b792', 5, 1, NULL, 1798227601653, 1798227601653, 1798227611080, 'ok', 259037476.74382427, NULL, NULL, false, false, NULL, 2147483648, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":259037476.74382427,"best":259037476.74382427,"samples":[259037476.74382427],"unit":"bytes_per_second","better":"higher"}},"warnings":[{"code":"busy","message":"During the test, other work took 61% of the CPUs'' time.","remedy":"Run it again when the machine is idle; a campaign can set only_when_idle."},{"code":"on_battery","message":"The machine ran on its battery, and may have slowed its CPU and links to save power.","remedy":"Plug it in; a campaign can set only_on_mains."}],"details":{"alignment_bytes":512,"bytes_written":2147483648,"extents":20,"file_bytes":1073741824}}');
INSERT INTO public.results VALUES ('01a2aeb7-cdd0-744d-a1e9-295cb5019076', 7802597390902935744, -7533936807117250124, 5257814672503810887, '01a2aeb7-9fb0-77b9-9ad3-29827c930400', 'bd948a5f-6fbb-8e70-818f-38161a64b792', 6, 1, NULL, 1798227611087, 1798227611087, 1798227611143, 'ok', 106198784.44880393, NULL, NULL, false, false, NULL, 2097152, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":106198784.44880393,"best":106198784.44880393,"samples":[106198784.44880393],"unit":"bytes_per_second","better":"higher"}},"warnings":[{"code":"on_battery","message":"The machine ran on its battery, and may have slowed its CPU and links to save power.","remedy":"Plug it in; a campaign can set only_on_mains."}],"details":{"alignment_bytes":512,"bytes_written":2097152,"extents":5,"file_bytes":1048576}}');
INSERT INTO public.results VALUES ('01a2aeb7-ce0c-7098-81c9-4ceec0351ae7', 7802597390902935744, -1162385564112417542, 5257814672503810887, '01a2aeb7-9fb0-77b9-9ad3-29827c930400', 'bd948a5f-6fbb-8e70-818f-38161a64b792', 7, 1, NULL, 1798227611146, 1798227611146, 1798227611362, 'ok', 0.0031866370009083766, 0.0009519419982098043, 0.005421332003606949, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"background_load_ratio":{"value":0.9657897435844688,"unit":"ratio","better":"lower"},"cpu_seconds":{"value":0.0010605,"low":0.001048,"high":0.001073,"confidence":0.5,"best":0.001048,"samples":[0.001073,0.001048],"unit":"seconds","better":"lower"},"drive_read_bytes":{"value":0.0,"low":0.0,"high":0.0,"confidence":0.5,"best":0.0,"samples":[0.0,0.0],"unit":"bytes","better":"lower"},"drive_written_bytes":{"value":0.0,"low":0.0,"high":0.0,"confidence":0.5,"best":0.0,"samples":[0.0,0.0],"unit":"bytes","better":"lower"},"first_wall_seconds":{"value":0.0016879009999684058,"unit":"seconds","better":"lower"},"max_rss_bytes":{"value":5892096.0,"low":5877760.0,"high":5906432.0,"confidence":0.5,"best":5877760.0,"samples":[5906432.0,5877760.0],"unit":"bytes","better":"lower"},"read_bytes":{"value":3980.0,"low":3980.0,"high":3980.0,"confidence":0.5,"best":3980.0,"samples":[3980.0,3980.0],"unit":"bytes","better":"lower"},"system_seconds":{"value":0.0,"low":0.0,"high":0.0,"confidence":0.5,"best":0.0,"samples":[0.0,0.0],"unit":"seconds","better":"lower"},"user_seconds":{"value":0.0010605,"low":0.001048,"high":0.001073,"confidence":0.5,"best":0.001048,"samples":[0.001073,0.001048],"unit":"seconds","better":"lower"},"wall_mean_seconds":{"value":0.0031866370009083766,"unit":"seconds","better":"lower"},"wall_seconds":{"value":0.0031866370009083766,"low":0.0009519419982098043,"high":0.005421332003606949,"confidence":0.5,"best":0.0009519419982098043,"samples":[0.005421332003606949,0.0009519419982098043],"unit":"seconds","better":"lower"},"written_bytes":{"value":8.0,"low":8.0,"high":8.0,"confidence":0.5,"best":8.0,"samples":[8.0,8.0],"unit":"bytes","better":"lower"}},"warnings":[],"details":{"outliers":0}}');
INSERT INTO public.results VALUES ('01a2aeb7-cee3-7581-b510-0cfd4d59e2a9', 7802597390902935744, 7841391088601090772, 5257814672503810887, '01a2aeb7-9fb0-77b9-9ad3-29827c930400', 'bd948a5f-6fbb-8e70-818f-38161a64b792', 8, 1, NULL, 1798227611146, 1798227611146, 1798227611362, 'failed', NULL, NULL, NULL, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"failed","reason":"`false` exited with status 1","metrics":{},"warnings":[],"details":{}}');
INSERT INTO public.results VALUES ('01a2aeb7-ceef-7714-8ee5-ea46cc185630', -7055473078836197031, 5859683080312869956, 3366770866050471277, '01a2aeb7-9fb0-77b9-9ad3-29827c930400', 'bd948a5f-6fbb-8e70-818f-38161a64b792', 9, 1, NULL, 1798227611394, 1798227611394, 1798227611476, 'ok', 28989910060.819252, NULL, NULL, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bits_per_second":{"value":28989910060.819252,"best":28989910060.819252,"samples":[28989910060.819252],"unit":"bits_per_second","better":"higher"},"retransmits":{"value":0.0,"unit":"number"}},"warnings":[],"details":{"bytes_received":183041571,"mtu":65535,"peer_address":"127.0.0.1:43641","peer_mtu":65535,"source_address":"127.0.0.1"}}');
INSERT INTO public.results VALUES ('01a2aeb7-cf5a-7327-a670-4ab745c9ed79', -7055473078836197031, 1901559189580661640, 3366770866050471277, '01a2aeb7-9fb0-77b9-9ad3-29827c930400', 'bd948a5f-6fbb-8e70-818f-38161a64b792', 10, 1, NULL, 1798227611502, 1798227611502, 1798227611589, 'ok', 0.00015032200000000134, 0.00013989200000000257, 0.003159847, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"dropouts":{"value":0.0,"unit":"number"},"jitter_seconds":{"value":0.0007596722499999975,"unit":"seconds","better":"lower"},"longest_dropout_seconds":{"value":0.0,"unit":"seconds","better":"lower"},"loss_ratio":{"value":0.0,"unit":"ratio","better":"lower"},"mos":{"value":4.398884275445788,"unit":"number","better":"higher"},"outbound_jitter_seconds":{"value":0.0004478157500000003,"unit":"seconds","better":"lower"},"outbound_loss_ratio":{"value":0.0,"unit":"ratio","better":"lower"},"outbound_reordered_ratio":{"value":0.0,"unit":"ratio","better":"lower"},"return_jitter_seconds":{"value":0.00031185649999999714,"unit":"seconds","better":"lower"},"return_loss_ratio":{"value":0.0,"unit":"ratio","better":"lower"},"return_reordered_ratio":{"value":0.0,"unit":"ratio","better":"lower"},"round_trip_max_seconds":{"value":0.003159847,"unit":"seconds","better":"lower"},"round_trip_min_seconds":{"value":0.00013989200000000257,"unit":"seconds","better":"lower"},"round_trip_p90_seconds":{"value":0.003159847,"unit":"seconds","better":"lower"},"round_trip_p99_seconds":{"value":0.003159847,"unit":"seconds","better":"lower"},"round_trip_seconds":{"value":0.00015032200000000134,"low":0.00013989200000000257,"high":0.003159847,"confidence":0.9375,"best":0.00013989200000000257,"unit":"seconds","better":"lower"}},"warnings":[],"details":{"mtu":65535,"peer_address":"127.0.0.1:43641","peer_mtu":65535,"probes":5,"source_address":"127.0.0.1"}}');
INSERT INTO public.results VALUES ('01a2aeb7-cfc9-7432-8d10-38c59d587098', -7055473078836197031, -565433406619454367, 3366770866050471277, '01a2aeb7-9fb0-77b9-9ad3-29827c930400', 'bd948a5f-6fbb-8e70-818f-38161a64b792', 11, 1, NULL, 1798227611609, 1798227611609, 1798227611615, 'ok', 65535, NULL, NULL, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"outbound_mtu_bytes":{"value":65535.0,"unit":"number","better":"higher"},"path_mtu_bytes":{"value":65535.0,"unit":"number","better":"higher"},"return_mtu_bytes":{"value":65535.0,"unit":"number","better":"higher"}},"warnings":[],"details":{"mtu":65535,"peer_address":"127.0.0.1:43641","peer_mtu":65535,"source_address":"127.0.0.1"}}');
INSERT INTO public.results VALUES ('01a2aeb7-cfe5-7053-b0ad-117e0564fa54', -7055473078836197031, 5258966577155829246, 3366770866050471277, '01a2aeb7-9fb0-77b9-9ad3-29827c930400', 'bd948a5f-6fbb-8e70-818f-38161a64b792', 12, 1, NULL, 1798227611619, 1798227611619, 1798227611707, 'ok', 0.00010736100000000026, 7.459999999999997e-05, 0.00013087500000000252, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"dropouts":{"value":0.0,"unit":"number"},"jitter_seconds":{"value":0.000018161250000001052,"unit":"seconds","better":"lower"},"longest_dropout_seconds":{"value":0.0,"unit":"seconds","better":"lower"},"loss_ratio":{"value":0.0,"unit":"ratio","better":"lower"},"round_trip_max_seconds":{"value":0.00013087500000000252,"unit":"seconds","better":"lower"},"round_trip_min_seconds":{"value":0.00007459999999999997,"unit":"seconds","better":"lower"},"round_trip_p90_seconds":{"value":0.00013087500000000252,"unit":"seconds","better":"lower"},"round_trip_p99_seconds":{"value":0.00013087500000000252,"unit":"seconds","better":"lower"},"round_trip_seconds":{"value":0.00010736100000000026,"low":0.00007459999999999997,"high":0.00013087500000000252,"confidence":0.9375,"best":0.00007459999999999997,"unit":"seconds","better":"lower"}},"warnings":[],"details":{"address":"127.0.0.1","probes":5}}');
INSERT INTO public.results VALUES ('01a2aeb7-d041-717c-a889-ba6a2c4cdd66', -7055473078836197031, -4038508682443149154, 3366770866050471277, '01a2aeb7-9fb0-77b9-9ad3-29827c930400', 'bd948a5f-6fbb-8e70-818f-38161a64b792', 13, 1, NULL, 1798227611711, 1798227611711, 1798227611720, 'ok', 1.9166e-05, 1.1391e-05, 0.000158757, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"hops":{"value":1.0,"unit":"number"},"round_trip_seconds":{"value":0.000019166,"low":0.000011391,"high":0.000158757,"confidence":0.75,"best":0.000011391,"samples":[0.000158757,0.000019166,0.000011391],"unit":"seconds","better":"lower"}},"warnings":[],"details":{"address":"127.0.0.1","reached":"yes","route":"127.0.0.1 (19.2 µs)"}}');
INSERT INTO public.results VALUES ('01a2aeb7-d050-754d-9656-d59a51acfc88', -7055473078836197031, -231653861759052171, 3366770866050471277, '01a2aeb7-9fb0-77b9-9ad3-29827c930400', 'bd948a5f-6fbb-8e70-818f-38161a64b792', 14, 1, NULL, 1798227611726, 1798227611726, 1798227611754, 'ok', 0.00029764749999999996, 2.9014e-05, 0.000566281, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"cached_lookup_seconds":{"value":0.00029764749999999996,"low":0.000029014,"high":0.000566281,"confidence":0.5,"best":0.000029014,"samples":[0.000566281,0.000029014],"unit":"seconds","better":"lower"},"failure_ratio":{"value":0.0,"unit":"ratio","better":"lower"},"first_lookup_seconds":{"value":0.000134922,"unit":"seconds","better":"lower"},"uncached_lookup_seconds":{"value":0.000040781499999999996,"low":0.000026089,"high":0.000055474,"confidence":0.5,"best":0.000026089,"samples":[0.000055474,0.000026089],"unit":"seconds","better":"lower"}},"warnings":[],"details":{"address":"127.0.0.1"}}');
INSERT INTO public.results VALUES ('01a2aeb7-d06f-7434-a511-6b79f31da465', -7055473078836197031, -6885924283135106299, 3366770866050471277, '01a2aeb7-9fb0-77b9-9ad3-29827c930400', 'bd948a5f-6fbb-8e70-818f-38161a64b792', 15, 1, NULL, 1798227611758, 1798227611758, 1798227611771, 'ok', 0.002429329, 0.002383613, 0.002475045, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"connect_seconds":{"value":0.000978182,"low":0.00016013,"high":0.001796234,"confidence":0.5,"best":0.00016013,"samples":[0.00016013,0.001796234],"unit":"seconds","better":"lower"},"first_byte_seconds":{"value":0.0007030465,"low":0.000429915,"high":0.000976178,"confidence":0.5,"best":0.000429915,"samples":[0.000976178,0.000429915],"unit":"seconds","better":"lower"},"total_seconds":{"value":0.002429329,"low":0.002383613,"high":0.002475045,"confidence":0.5,"best":0.002383613,"samples":[0.002383613,0.002475045],"unit":"seconds","better":"lower"}},"warnings":[],"details":{"address":"127.0.0.1:44501","bytes_moved":3,"http_status":200}}');
INSERT INTO public.results VALUES ('01a2aeb7-d3f5-7143-bdb2-2abc32289754', 1677964274375074747, -864224705727484004, -8607607221323059593, '01a2aeb7-d3d7-743f-a8fe-27366a1e6b10', '7add79f9-50d7-821e-8dc8-edebb88c321a', 0, 1, NULL, 1798227612659, 1798227612659, 1798227612915, 'ok', 80130365.06661679, 79824908.64876668, 80435821.4844669, false, false, NULL, 4194304, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":80130365.06661679,"low":79824908.64876668,"high":80435821.4844669,"confidence":0.5,"best":80435821.4844669,"samples":[79824908.64876668,80435821.4844669],"unit":"bytes_per_second","better":"higher"},"cpu_per_operation_seconds":{"value":0.00001728032059027607,"low":0.00001697442260692464,"high":0.0000175862185736275,"confidence":0.5,"best":0.00001697442260692464,"samples":[0.0000175862185736275,0.00001697442260692464],"unit":"seconds","better":"lower"},"iops":{"value":19563.07740884199,"low":19488.503088077803,"high":19637.651729606176,"confidence":0.5,"best":19637.651729606176,"samples":[19488.503088077803,19637.651729606176],"unit":"operations_per_second","better":"higher"},"latency_mean_seconds":{"value":0.00004968416238678981,"low":0.00004961713441955193,"high":0.000049751190354027705,"confidence":0.5,"best":0.00004961713441955193,"samples":[0.000049751190354027705,0.00004961713441955193],"unit":"seconds","better":"lower"},"latency_p50_seconds":{"value":0.000032384,"low":0.000032128,"high":0.00003264,"confidence":0.5,"best":0.000032128,"samples":[0.00003264,0.000032128],"unit":"seconds","better":"lower"},"latency_p99_99_seconds":{"value":0.016449536,"low":0.016318464,"high":0.016580608,"confidence":0.5,"best":0.016318464,"samples":[0.016318464,0.016580608],"unit":"seconds","better":"lower"},"latency_p99_9_seconds":{"value":0.004235264000000001,"low":0.004112384,"high":0.004358144,"confidence":0.5,"best":0.004112384,"samples":[0.004358144,0.004112384],"unit":"seconds","better":"lower"},"latency_p99_seconds":{"value":0.00007116800000000001,"low":0.000066048,"high":0.000076288,"confidence":0.5,"best":0.000066048,"samples":[0.000066048,0.000076288],"unit":"seconds","better":"lower"},"operations":{"value":3913.0,"unit":"number"}},"warnings":[{"code":"small_file","message":"The file of 4 MiB may fit in a hard disk''s own cache.","remedy":"Use a size of 1g or more."}],"details":{"alignment_bytes":512,"bytes_written":4194304,"engine":"io_uring","extents":7,"file_bytes":4194304,"queue_depth_reached":1}}');
INSERT INTO public.results VALUES ('01a2aeb7-d64f-7799-8d9d-8b6558ec480b', -5283515657142917171, -3054800221599890920, 3366770866050471277, '01a2aeb7-d63a-7213-853b-110f2f7751b3', '55a85381-ac9e-824f-9b0f-ef958faa6838', 0, 1, NULL, 1798227613262, 1798227613262, 1798227613467, 'ok', 0.200216076, NULL, NULL, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"runtime_seconds":{"value":0.200216076,"unit":"seconds","better":"higher"}},"warnings":[],"details":{"batteries":"BAT0","end_percent":5,"ended":"at the floor","kept_awake":"no","start_percent":6}}');
INSERT INTO public.results VALUES ('4bd4792e-2565-8cb6-9356-dde613620668', 8787518268832217125, -121438465124901048, 4214497404766616346, NULL, NULL, NULL, NULL, '01a2aeb7-d879-715d-b891-b59f31f74b2c', 1798227613820, NULL, NULL, 'ok', 71500000, NULL, NULL, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":71500000.0,"unit":"bytes_per_second","better":"higher"}},"warnings":[],"details":{}}');
INSERT INTO public.results VALUES ('7656b4f3-df8b-8f44-b36f-4487848dcdc8', 4666438160690052891, 7987760146477426857, 2055949426654092929, NULL, NULL, NULL, NULL, '01a2aeb7-d9fc-7526-8891-9685b1867b7d', 1767225600000, 1767225600000, NULL, 'ok', 1000, NULL, NULL, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":4096000.0,"unit":"bytes_per_second","better":"higher"},"iops":{"value":1000.0,"unit":"operations_per_second","better":"higher"}},"warnings":[],"details":{}}');
INSERT INTO public.results VALUES ('7656b4f3-5feb-8b49-9de1-8ae9ca993435', 4666438160690052891, 7987760146477426857, 2055949426654092929, NULL, NULL, NULL, NULL, '01a2aeb7-d9fc-7526-8891-9685b1867b7d', 1767312000000, 1767312000000, NULL, 'ok', 1010, NULL, NULL, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":4136960.0,"unit":"bytes_per_second","better":"higher"},"iops":{"value":1010.0,"unit":"operations_per_second","better":"higher"}},"warnings":[],"details":{}}');
INSERT INTO public.results VALUES ('7656b4f3-2670-8b74-a5d0-8dd581219e59', 4666438160690052891, 7987760146477426857, 2055949426654092929, NULL, NULL, NULL, NULL, '01a2aeb7-d9fc-7526-8891-9685b1867b7d', 1767398400000, 1767398400000, NULL, 'ok', 990, NULL, NULL, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":4055040.0,"unit":"bytes_per_second","better":"higher"},"iops":{"value":990.0,"unit":"operations_per_second","better":"higher"}},"warnings":[],"details":{}}');
INSERT INTO public.results VALUES ('7656b4f3-fe30-8f86-a114-63875c914ec6', 4666438160690052891, 7987760146477426857, 2055949426654092929, NULL, NULL, NULL, NULL, '01a2aeb7-d9fc-7526-8891-9685b1867b7d', 1767484800000, 1767484800000, NULL, 'ok', 1005, NULL, NULL, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":4116480.0,"unit":"bytes_per_second","better":"higher"},"iops":{"value":1005.0,"unit":"operations_per_second","better":"higher"}},"warnings":[],"details":{}}');
INSERT INTO public.results VALUES ('7656b4f3-f1b5-8ace-9185-c1b5aa488c7d', 4666438160690052891, 7987760146477426857, 2055949426654092929, NULL, NULL, NULL, NULL, '01a2aeb7-d9fc-7526-8891-9685b1867b7d', 1767571200000, 1767571200000, NULL, 'ok', 995, NULL, NULL, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":4075520.0,"unit":"bytes_per_second","better":"higher"},"iops":{"value":995.0,"unit":"operations_per_second","better":"higher"}},"warnings":[],"details":{}}');
INSERT INTO public.results VALUES ('7656b4f3-8777-8963-a094-5d4afa24e8df', 4666438160690052891, 7987760146477426857, 2055949426654092929, NULL, NULL, NULL, NULL, '01a2aeb7-d9fc-7526-8891-9685b1867b7d', 1767657600000, 1767657600000, NULL, 'ok', 1000, NULL, NULL, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":4096000.0,"unit":"bytes_per_second","better":"higher"},"iops":{"value":1000.0,"unit":"operations_per_second","better":"higher"}},"warnings":[],"details":{}}');
INSERT INTO public.results VALUES ('7656b4f3-531d-87e5-81bc-f1dcb88fa666', 4666438160690052891, 7987760146477426857, 2055949426654092929, NULL, NULL, NULL, NULL, '01a2aeb7-d9fc-7526-8891-9685b1867b7d', 1767744000000, 1767744000000, NULL, 'ok', 1010, NULL, NULL, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":4136960.0,"unit":"bytes_per_second","better":"higher"},"iops":{"value":1010.0,"unit":"operations_per_second","better":"higher"}},"warnings":[],"details":{}}');
INSERT INTO public.results VALUES ('7656b4f3-cced-827f-92fb-46b0c5f93122', 4666438160690052891, 7987760146477426857, 2055949426654092929, NULL, NULL, NULL, NULL, '01a2aeb7-d9fc-7526-8891-9685b1867b7d', 1767830400000, 1767830400000, NULL, 'ok', 990, NULL, NULL, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":4055040.0,"unit":"bytes_per_second","better":"higher"},"iops":{"value":990.0,"unit":"operations_per_second","better":"higher"}},"warnings":[],"details":{}}');
INSERT INTO public.results VALUES ('7656b4f3-c5f7-8137-a941-d993504b1d0a', 4666438160690052891, 7987760146477426857, 2055949426654092929, NULL, NULL, NULL, NULL, '01a2aeb7-d9fc-7526-8891-9685b1867b7d', 1767916800000, 1767916800000, NULL, 'ok', 1005, NULL, NULL, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":4116480.0,"unit":"bytes_per_second","better":"higher"},"iops":{"value":1005.0,"unit":"operations_per_second","better":"higher"}},"warnings":[],"details":{}}');
INSERT INTO public.results VALUES ('7656b4f3-73ec-8d90-825a-59efac70468a', 4666438160690052891, 7987760146477426857, 2055949426654092929, NULL, NULL, NULL, NULL, '01a2aeb7-d9fc-7526-8891-9685b1867b7d', 1768003200000, 1768003200000, NULL, 'ok', 995, NULL, NULL, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":4075520.0,"unit":"bytes_per_second","better":"higher"},"iops":{"value":995.0,"unit":"operations_per_second","better":"higher"}},"warnings":[],"details":{}}');
INSERT INTO public.results VALUES ('7656b4f3-6c8b-8811-8e6b-cac51988b36c', 4666438160690052891, 7987760146477426857, 2055949426654092929, NULL, NULL, NULL, NULL, '01a2aeb7-d9fc-7526-8891-9685b1867b7d', 1768089600000, 1768089600000, NULL, 'ok', 700, NULL, NULL, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":2867200.0,"unit":"bytes_per_second","better":"higher"},"iops":{"value":700.0,"unit":"operations_per_second","better":"higher"}},"warnings":[],"details":{}}');
INSERT INTO public.results VALUES ('7656b4f3-a8c5-87f3-838c-a7404b6f4638', 4666438160690052891, 7987760146477426857, 2055949426654092929, NULL, NULL, NULL, NULL, '01a2aeb7-d9fc-7526-8891-9685b1867b7d', 1768176000000, 1768176000000, NULL, 'ok', 705, NULL, NULL, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":2887680.0,"unit":"bytes_per_second","better":"higher"},"iops":{"value":705.0,"unit":"operations_per_second","better":"higher"}},"warnings":[],"details":{}}');
INSERT INTO public.results VALUES ('7656b4f3-50d7-812b-8f22-c273fc5ff135', 4666438160690052891, 7987760146477426857, 2055949426654092929, NULL, NULL, NULL, NULL, '01a2aeb7-d9fc-7526-8891-9685b1867b7d', 1768262400000, 1768262400000, NULL, 'ok', 695, NULL, NULL, false, false, NULL, NULL, NULL, NULL, false, NULL, '{"status":"ok","reason":null,"metrics":{"bytes_per_second":{"value":2846720.0,"unit":"bytes_per_second","better":"higher"},"iops":{"value":695.0,"unit":"operations_per_second","better":"higher"}},"warnings":[],"details":{}}');



INSERT INTO public.rounds VALUES ('01a2aeb7-9fb4-7429-b910-ab3d14f96ee0', '01a2aeb7-9fb0-77b9-9ad3-29827c930400', 1798227599284, 'it was started', '{"tests":16,"tags":{"cable":"short"},"note":null,"quiet_hours":null,"only_on_mains":false,"only_when_idle":false,"together":false,"peers":{"9":"01a2aeb7-9ebd-70e8-be8b-0e6092c7f5d9","10":"01a2aeb7-9ebd-70e8-be8b-0e6092c7f5d9","11":"01a2aeb7-9ebd-70e8-be8b-0e6092c7f5d9"}}', '[{"kind":"disk","pattern":"randrw","block":4096,"queue_depth":32,"threads":1,"read_percent":50,"size":4194304,"warmup":0.0,"duration":0.05,"repeat":3,"cache":"bypass","engine":"auto"},{"kind":"aging","pattern":"randwrite","block":4096,"queue_depth":32,"size":4194304,"overwrite":2,"duration":0.02,"max_duration":1800.0},{"kind":"stream","size":4194304,"block":4194304,"buffered":false,"verify":true,"max_duration":300.0},{"kind":"surface","points":4,"sample":1048576,"block":524288,"repeat":1,"max_duration":300.0},{"kind":"fsync","block":4096,"size":67108864,"duration":0.02,"repeat":1},{"kind":"files","operation":"rewrite","size":1073741824,"max_duration":10.0,"repeat":1},{"kind":"copy","files":1,"size":1048576,"max_duration":30.0,"repeat":1},{"kind":"command","run":"nothing","warmup_runs":1,"warmup":0.0,"repeat":2,"timeout":3600.0,"cache":"warm","nice":0,"load":"idle"},{"kind":"command","run":"false","warmup_runs":1,"warmup":0.0,"repeat":5,"timeout":3600.0,"cache":"warm","nice":0,"load":"idle"},{"kind":"throughput","peer":"nas","protocol":"tcp","direction":"upload","streams":1,"warmup":0.0,"duration":0.05,"repeat":1},{"kind":"latency","peer":"nas","duration":0.1,"interval":0.02,"size":172,"load":"idle"},{"kind":"mtu","peer":"nas"},{"kind":"ping","host":"127.0.0.1","duration":0.1,"interval":0.02},{"kind":"route","host":"127.0.0.1","hops":30},{"kind":"dns","host":"www.lab.test","resolver":"127.0.0.2:53476","port":0,"repeat":2,"timeout":2.0},{"kind":"http","url":"http://127.0.0.1:44501/healthz","direction":"download","size":1048576,"repeat":2,"timeout":20.0}]');
INSERT INTO public.rounds VALUES ('01a2aeb7-d3db-764a-9501-6895057a80f1', '01a2aeb7-d3d7-743f-a8fe-27366a1e6b10', 1798227612635, 'it was started', '{"tests":1,"tags":{},"note":null,"quiet_hours":null,"only_on_mains":false,"only_when_idle":false,"together":false}', '[{"kind":"disk","pattern":"read","block":4096,"queue_depth":1,"threads":1,"size":4194304,"warmup":0.0,"duration":0.1,"repeat":2,"cache":"bypass","engine":"auto"}]');
INSERT INTO public.rounds VALUES ('01a2aeb7-d63b-7379-969d-09f9b277c628', '01a2aeb7-d63a-7213-853b-110f2f7751b3', 1798227613243, 'it was started', '{"tests":1,"tags":{},"note":null,"quiet_hours":null,"only_on_mains":false,"only_when_idle":false,"together":false}', '[{"kind":"battery","load":"idle","floor":5,"interval":0.2,"wait":1800.0,"timeout":172800.0}]');
INSERT INTO public.rounds VALUES ('01a2aeb7-ed40-704a-acb8-abfd8921bd99', '01a2aeb7-ed3f-7575-81c8-249a8d62a146', 1798227619136, 'it was started', '{"tests":2,"tags":{},"note":null,"quiet_hours":null,"only_on_mains":false,"only_when_idle":false,"together":false}', '[{"kind":"command","run":"sh -c ''until [ -e go ]; do sleep 0.1; done''","warmup_runs":0,"warmup":0.0,"repeat":1,"timeout":3600.0,"cache":"warm","nice":0,"load":"idle"},{"kind":"disk","pattern":"read","block":4096,"queue_depth":1,"threads":1,"size":4194304,"warmup":0.0,"duration":60.0,"repeat":1,"cache":"bypass","engine":"auto"}]');



INSERT INTO public.series VALUES ('01a2aeb7-9fe5-7366-a684-54bbc3bf499e', 1798227599332, '[{"name":"iops","x_unit":"seconds","y_unit":"operations_per_second","points":[[0.315,56463.300744441425]]},{"name":"latency_percentiles","x_unit":"percent","y_unit":"seconds","points":[[1.0,0.000046848],[5.0,0.000073216],[10.0,0.000097792],[20.0,0.000132096],[30.0,0.000154624],[40.0,0.000171008],[50.0,0.000191488],[60.0,0.000228352],[70.0,0.000257024],[80.0,0.000333824],[90.0,0.000823296],[95.0,0.001253376],[99.0,0.001499136],[99.5,0.003620864],[99.9,0.020840448],[99.95,0.020840448],[99.99,0.020840448]]}]');
INSERT INTO public.series VALUES ('01a2aeb7-a1b8-70f7-a3a3-a5f09877f7f3', 1798227599799, '[{"name":"iops_by_round","x_unit":"number","y_unit":"operations_per_second","points":[[1.0,67664.64824460626],[2.0,9559.413963803647],[3.0,24224.949012427103],[4.0,36577.4590720922],[5.0,15486.013584331116],[6.0,28604.358096219552],[7.0,27615.721006388143],[8.0,8397.992654137948],[9.0,49299.73418239444],[10.0,28413.869038782737],[11.0,36940.36236994522],[12.0,28083.427227687476],[13.0,6139.170217825828],[14.0,15916.482391269643],[15.0,30299.54461350076],[16.0,6749.546566432825],[17.0,40411.13161769656],[18.0,43941.29892141463],[19.0,19231.863890047265],[20.0,38004.52630559883],[21.0,27713.022042032815],[22.0,20986.60413122794],[23.0,38453.89698200998],[24.0,44162.26606240375],[25.0,20184.64736875516]]},{"name":"iops","x_unit":"seconds","y_unit":"operations_per_second","points":[[0.59,27685.03986402785]]},{"name":"latency_percentiles","x_unit":"percent","y_unit":"seconds","points":[[1.0,0.00007936],[5.0,0.000134144],[10.0,0.000183296],[20.0,0.00018944],[30.0,0.000193536],[40.0,0.000203776],[50.0,0.000205824],[60.0,0.000211968],[70.0,0.0002304],[80.0,0.000292864],[90.0,0.002179072],[95.0,0.004292608],[99.0,0.013172736],[99.5,0.013303808],[99.9,0.013303808],[99.95,0.013303808],[99.99,0.013303808]]}]');
INSERT INTO public.series VALUES ('01a2aeb7-a5ae-7696-9c42-f02c4fe90258', 1798227600813, '[{"name":"bytes_per_second","x_unit":"seconds","y_unit":"bytes_per_second","points":[[0.061,68153456.9415927]]},{"name":"rate_by_bytes_written","x_unit":"bytes","y_unit":"bytes_per_second","points":[[4194304.0,68153456.9415927]]}]');
INSERT INTO public.series VALUES ('01a2aeb7-a6a4-723c-b817-9611aabee6bf', 1798227601058, '[{"name":"rate_by_position","x_unit":"bytes","y_unit":"bytes_per_second","points":[[524288.0,374311625.30855715],[5767168.0,1012295335.1869015],[11010048.0,1046402621.7546157],[16252928.0,951241195.8734455]]}]');
INSERT INTO public.series VALUES ('01a2aeb7-a70e-7397-bdd9-276e96525e21', 1798227601164, '[{"name":"iops","x_unit":"seconds","y_unit":"operations_per_second","points":[[0.02,3233.71629820874]]},{"name":"latency_percentiles","x_unit":"percent","y_unit":"seconds","points":[[1.0,0.000146432],[5.0,0.000154624],[10.0,0.000156672],[20.0,0.000162816],[30.0,0.00016896],[40.0,0.000175104],[50.0,0.000181248],[60.0,0.000187392],[70.0,0.00020992],[80.0,0.000232448],[90.0,0.00029696],[95.0,0.000978944],[99.0,0.004145152],[99.5,0.004145152],[99.9,0.004145152],[99.95,0.004145152],[99.99,0.004145152]]}]');
INSERT INTO public.series VALUES ('01a2aeb7-ceef-7714-8ee5-ea46cc185630', 1798227611394, '[{"name":"rate","x_unit":"seconds","y_unit":"bits_per_second","points":[[0.05,28989910060.819252]]}]');
INSERT INTO public.series VALUES ('01a2aeb7-cf5a-7327-a670-4ab745c9ed79', 1798227611502, '[{"name":"round_trip","x_unit":"seconds","y_unit":"seconds","points":[[0.000046878,0.003159847],[0.020108306,0.00015032200000000134],[0.040108119,0.00013989200000000257],[0.060113372,0.00015293599999999935],[0.08010521,0.00014724600000000365]]}]');
INSERT INTO public.series VALUES ('01a2aeb7-cfe5-7053-b0ad-117e0564fa54', 1798227611619, '[{"name":"round_trip","x_unit":"seconds","y_unit":"seconds","points":[[0.001253597,0.00007459999999999997],[0.020107855,0.00010736100000000026],[0.0401088,0.00009917599999999943],[0.060119062,0.00011223999999999956],[0.080119566,0.00013087500000000252]]}]');
INSERT INTO public.series VALUES ('01a2aeb7-d041-717c-a889-ba6a2c4cdd66', 1798227611711, '[{"name":"round_trip_by_hop","x_unit":"number","y_unit":"seconds","points":[[1.0,0.000019166]]}]');
INSERT INTO public.series VALUES ('01a2aeb7-d3f5-7143-bdb2-2abc32289754', 1798227612659, '[{"name":"bytes_per_second","x_unit":"seconds","y_unit":"bytes_per_second","points":[[0.2,80040198.36082684]]},{"name":"latency_percentiles","x_unit":"percent","y_unit":"seconds","points":[[1.0,0.000029312],[5.0,0.000029824],[10.0,0.00003008],[20.0,0.000030848],[30.0,0.000031616],[40.0,0.000032128],[50.0,0.000032384],[60.0,0.000033024],[70.0,0.000033536],[80.0,0.000034048],[90.0,0.00003712],[95.0,0.000043264],[99.0,0.000068096],[99.5,0.000193536],[99.9,0.004112384],[99.95,0.016318464],[99.99,0.016580608]]}]');
INSERT INTO public.series VALUES ('01a2aeb7-d64f-7799-8d9d-8b6558ec480b', 1798227613262, '[{"name":"charge","x_unit":"seconds","y_unit":"percent","points":[[3e-8,6.0],[0.200216076,5.0]]}]');



INSERT INTO public.settings VALUES ('authority_key', '-----BEGIN PRIVATE KEY-----
MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgsYJHTHq+X2SwZ/DM
gVYZEvJoJF80Vc+8bD7hKcp7gOahRANCAAStV+YGXnEwN+gSVfOSBbbpAdbMsg3d
ziFvv6nJDffHiYQNVdRiYev5NHQZB/zw2Lc2MwPoAo9tUnBJ8qxZf+w3
-----END PRIVATE KEY-----
');
INSERT INTO public.settings VALUES ('authority_certificate', '-----BEGIN CERTIFICATE-----
MIIBhzCCAS2gAwIBAgIUGGKGhAyebut0FmW/MYzPTgPbrx0wCgYIKoZIzj0EAwIw
HzEdMBsGA1UEAwwUYmVuY2hmbGVldCBhdXRob3JpdHkwIBcNNzUwMTAxMDAwMDAw
WhgPNDA5NjAxMDEwMDAwMDBaMB8xHTAbBgNVBAMMFGJlbmNoZmxlZXQgYXV0aG9y
aXR5MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAErVfmBl5xMDfoElXzkgW26QHW
zLIN3c4hb7+pyQ33x4mEDVXUYmHr+TR0GQf88Ni3NjMD6AKPbVJwSfKsWX/sN6NF
MEMwDgYDVR0PAQH/BAQDAgIEMB0GA1UdDgQWBBSejhrRfXSID0Ebo5n+9B7rzLDI
qTASBgNVHRMBAf8ECDAGAQH/AgEAMAoGCCqGSM49BAMCA0gAMEUCIQCqdGuv0IHs
VqZ3WVpvDy5iBFgPYPd8N0UGU0lIwF7FUQIgLmyMr3arU9HkgdDw2ZP3uVK13LaG
QfGV7YAIm38GTHQ=
-----END CERTIFICATE-----
');



INSERT INTO public.setup_tags VALUES ('cable', 'short', 7802597390902935744);
INSERT INTO public.setup_tags VALUES ('cable', 'short', -7055473078836197031);



INSERT INTO public.setups VALUES (7802597390902935744, '01a2aeb7-9d9b-7598-859a-378c16268307', 'c16d75c3-c142-8077-8811-ea103560cb6b', 'USB 5 Gb/s, UAS (ASM1053E)', '174c:55aa', '/mnt/frozen-target', NULL, '6.1.0-example', 'Example CPU', NULL, 'ext4', 'EMT02B6Q', 'benchfleet', '{"cable":"short"}');
INSERT INTO public.setups VALUES (-7055473078836197031, '01a2aeb7-9d9b-7598-859a-378c16268307', NULL, NULL, NULL, '/mnt/frozen-target', NULL, '6.1.0-example', 'Example CPU', NULL, NULL, NULL, 'benchfleet', '{"cable":"short"}');
INSERT INTO public.setups VALUES (1677964274375074747, '01a2aeb7-9ebd-70e8-be8b-0e6092c7f5d9', '02fc67db-5758-857e-96c5-80649a470143', 'SATA 6 Gb/s', NULL, '/mnt/frozen-target', NULL, '6.1.0-example', 'Example CPU', NULL, 'ext4', 'EMT02B6Q', 'benchfleet', '{}');
INSERT INTO public.setups VALUES (-5283515657142917171, '01a2aeb7-9d9b-7598-859a-378c16268307', NULL, NULL, NULL, NULL, NULL, '6.1.0-example', 'Example CPU', NULL, NULL, NULL, 'benchfleet', '{}');
INSERT INTO public.setups VALUES (8787518268832217125, '01a2aeb7-d87a-7488-af95-2ebff864bf44', '7a32edbf-f05a-8cb8-bf22-a2550311a991', 'FireWire 800', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'spreadsheet', '{}');
INSERT INTO public.setups VALUES (4666438160690052891, '01a2aeb7-d9fd-7537-971e-61a031d2c6a9', '29c13031-1048-8377-95a5-87c769a21fee', 'SATA III', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'spreadsheet', '{}');



INSERT INTO public.sightings VALUES ('c16d75c3-c142-8077-8811-ea103560cb6b', '01a2aeb7-9db7-767d-9274-3eb688b07b96', '01a2aeb7-9d9b-7598-859a-378c16268307', 'rDLeMzJQH_WWaxOtNXu7zd_EgmPiIpyO11hkVKRYsCc', '174c:55aa', '{"device":"sdb","model":"Samsung SSD 850 EVO 250GB","serial":"S21NNXAG918273K","firmware":"EMT02B6Q","size_bytes":250059350016,"kind":"ssd","rpm":null,"temperature_celsius":null,"interface":"USB 5 Gb/s, UAS (ASM1053E)","link":{"bus":"usb","rate":{"negotiated":5000000000,"device":5000000000,"port":5000000000},"pcie":{"negotiated":null,"device":null,"port":null},"usb_protocol":"uas","offers_uas":true,"mode":null,"bridge":{"id":"174c:55aa","likely_chip":"ASM1053E","name":"ASM105x","serial":null},"rate_behind_bridge":{"negotiated":null,"device":null,"port":null},"hubs":[],"thunderbolt":false,"host_controller":{"id":"8086:a36d","maker":"Intel","driver":"xhci_hcd","address":"0000:00:14.0","discrete":false}},"external":true,"mount_points":["/mnt"],"members":[],"notes":[],"ids":[{"origin":"drive_serial","value":"S21NNXAG918273K"},{"origin":"wwn","value":"5002538d40417a6c"},{"origin":"partition_table","value":"6f1d2c3b4a594e879b10a1b2c3d4e5f6"}]}', 'certain', 'it gave an id of its own', 1798227598769, 1798227598769, '{"readiness":"ready","targets":["/mnt/frozen-target"],"fix":null}', true);
INSERT INTO public.sightings VALUES ('02fc67db-5758-857e-96c5-80649a470143', '01a2aeb7-9ed4-7069-bc0e-b484afbd4c6c', '01a2aeb7-9ebd-70e8-be8b-0e6092c7f5d9', 'OOF5izUrXoggvObL7pYriZwu6ec3Xl-Dz5h_nKM2xUM', NULL, '{"device":"sda","model":"WDC WD2500BEKT-75PVMT1","serial":"WD-WXK1E83CFA72","firmware":"EMT02B6Q","size_bytes":250059350016,"kind":"hdd","rpm":7200,"temperature_celsius":null,"interface":"SATA 6 Gb/s","link":{"bus":"sata","rate":{"negotiated":6000000000,"device":6000000000,"port":6000000000},"pcie":{"negotiated":null,"device":null,"port":null},"usb_protocol":null,"offers_uas":null,"mode":null,"bridge":null,"rate_behind_bridge":{"negotiated":null,"device":null,"port":null},"hubs":[],"thunderbolt":false,"host_controller":{"id":"8086:a352","maker":"Intel","driver":"ahci","address":"0000:00:17.0","discrete":false}},"external":false,"mount_points":["/mnt"],"members":[],"notes":[],"ids":[{"origin":"drive_serial","value":"WD-WXK1E83CFA72"},{"origin":"wwn","value":"50014ee65a3b91c4"},{"origin":"partition_table","value":"0d9c8b7a11224334855677889900aabb"}]}', 'certain', 'it gave an id of its own', 1798227599058, 1798227599058, '{"readiness":"ready","targets":["/mnt/frozen-target"],"fix":null}', true);
INSERT INTO public.sightings VALUES ('b4b82a46-2a1d-8b64-9f60-e05472b166ed', '01a2aeb7-9ed6-763e-b25a-65fdb18fa8ec', '01a2aeb7-9ebd-70e8-be8b-0e6092c7f5d9', 'rDLeMzJQH_WWaxOtNXu7zd_EgmPiIpyO11hkVKRYsCc', NULL, '{"device":"sdb","model":"Samsung SSD 850 EVO 250GB","serial":"S21NNXAG918273K","firmware":"EMT02B6Q","size_bytes":250059350016,"kind":"ssd","rpm":null,"temperature_celsius":null,"interface":"SATA 6 Gb/s","link":{"bus":"sata","rate":{"negotiated":6000000000,"device":6000000000,"port":6000000000},"pcie":{"negotiated":null,"device":null,"port":null},"usb_protocol":null,"offers_uas":null,"mode":null,"bridge":null,"rate_behind_bridge":{"negotiated":null,"device":null,"port":null},"hubs":[],"thunderbolt":false,"host_controller":{"id":"8086:a352","maker":"Intel","driver":"ahci","address":"0000:00:17.0","discrete":false}},"external":false,"mount_points":[],"members":[],"notes":[],"ids":[{"origin":"drive_serial","value":"S21NNXAG918273K"},{"origin":"wwn","value":"5002538d40417a6c"},{"origin":"partition_table","value":"6f1d2c3b4a594e879b10a1b2c3d4e5f6"}]}', 'certain', 'it gave an id of its own', 1798227599058, 1798227599058, '{"readiness":"not_mounted","targets":[],"fix":"mount a file system that is on it: tests only ever write to files. On Linux, tests of reading can also use its device, after `benchfleet-agent target add DEVICE`"}', false);
INSERT INTO public.sightings VALUES ('7a32edbf-f05a-8cb8-bf22-a2550311a991', 'e4f0b142-f7f2-8b47-a441-7cdd670a7fde', '01a2aeb7-d87a-7488-af95-2ebff864bf44', 'QX4sbWmslLs1h8XxTAZon2M2Gtj-ZwvyPIfEbRMdO4E', NULL, '{"device":"","model":"Samsung 850 EVO","serial":null,"firmware":null,"size_bytes":null,"kind":null,"rpm":null,"temperature_celsius":null,"interface":"FireWire 800","link":null,"external":false,"mount_points":[],"members":[],"notes":[],"ids":[]}', 'confirmed', 'an imported file names it', 1798227613817, 1798227613817, NULL, false);
INSERT INTO public.sightings VALUES ('29c13031-1048-8377-95a5-87c769a21fee', '980144e6-6414-81b7-92ed-4e8c3159876e', '01a2aeb7-d9fd-7537-971e-61a031d2c6a9', 'DzUvEgOai0q5OO8ieki4oRMenX_MIxrm5R5EB-16EP8', NULL, '{"device":"","model":"SSD","serial":null,"firmware":null,"size_bytes":null,"kind":null,"rpm":null,"temperature_celsius":null,"interface":"SATA III","link":null,"external":false,"mount_points":[],"members":[],"notes":[],"ids":[]}', 'confirmed', 'an imported file names it', 1798227614204, 1798227614204, NULL, false);



INSERT INTO public.snapshots VALUES (5257814672503810887, '{"machine":{"hostname":"laptop","maker":null,"model":null,"cpu":"Example CPU","cores":null,"logical_cpus":1,"architecture":null,"memory_bytes":null,"chipset":null,"os":null,"kernel":"6.1.0-example","is_virtual":null,"power_source":"battery","power_policy":null,"network_adapters":[]},"target":"/mnt/frozen-target","volume":{"mount_point":"/mnt","filesystem":"ext4","mount_options":"rw,relatime,errors=remount-ro","total_bytes":null,"free_bytes":null,"layers":[],"devices":["sdb"]},"drive":{"device":"sdb","model":"Samsung SSD 850 EVO 250GB","serial":"S21NNXAG918273K","firmware":"EMT02B6Q","size_bytes":250059350016,"kind":"ssd","rpm":null,"temperature_celsius":null,"interface":"USB 5 Gb/s, UAS (ASM1053E)","link":{"bus":"usb","rate":{"negotiated":5000000000,"device":5000000000,"port":5000000000},"pcie":{"negotiated":null,"device":null,"port":null},"usb_protocol":"uas","offers_uas":true,"mode":null,"bridge":{"id":"174c:55aa","likely_chip":"ASM1053E","name":"ASM105x","serial":null},"rate_behind_bridge":{"negotiated":null,"device":null,"port":null},"hubs":[],"thunderbolt":false,"host_controller":{"id":"8086:a36d","maker":"Intel","driver":"xhci_hcd","address":"0000:00:14.0","discrete":false}},"external":true,"mount_points":["/mnt"],"members":[],"notes":[],"ids":[{"origin":"drive_serial","value":"S21NNXAG918273K"},{"origin":"wwn","value":"5002538d40417a6c"},{"origin":"partition_table","value":"6f1d2c3b4a594e879b10a1b2c3d4e5f6"}]},"agent_version":"0.1.0"}');
INSERT INTO public.snapshots VALUES (3366770866050471277, '{"machine":{"hostname":"laptop","maker":null,"model":null,"cpu":"Example CPU","cores":null,"logical_cpus":1,"architecture":null,"memory_bytes":null,"chipset":null,"os":null,"kernel":"6.1.0-example","is_virtual":null,"power_source":"battery","power_policy":null,"network_adapters":[]},"target":null,"volume":null,"drive":null,"agent_version":"0.1.0"}');
INSERT INTO public.snapshots VALUES (-8607607221323059593, '{"machine":{"hostname":"nas","maker":null,"model":null,"cpu":"Example CPU","cores":null,"logical_cpus":1,"architecture":null,"memory_bytes":null,"chipset":null,"os":null,"kernel":"6.1.0-example","is_virtual":null,"power_source":null,"power_policy":null,"network_adapters":[]},"target":"/mnt/frozen-target","volume":{"mount_point":"/mnt","filesystem":"ext4","mount_options":"rw,relatime,errors=remount-ro","total_bytes":null,"free_bytes":null,"layers":[],"devices":["sda"]},"drive":{"device":"sda","model":"WDC WD2500BEKT-75PVMT1","serial":"WD-WXK1E83CFA72","firmware":"EMT02B6Q","size_bytes":250059350016,"kind":"hdd","rpm":7200,"temperature_celsius":null,"interface":"SATA 6 Gb/s","link":{"bus":"sata","rate":{"negotiated":6000000000,"device":6000000000,"port":6000000000},"pcie":{"negotiated":null,"device":null,"port":null},"usb_protocol":null,"offers_uas":null,"mode":null,"bridge":null,"rate_behind_bridge":{"negotiated":null,"device":null,"port":null},"hubs":[],"thunderbolt":false,"host_controller":{"id":"8086:a352","maker":"Intel","driver":"ahci","address":"0000:00:17.0","discrete":false}},"external":false,"mount_points":["/mnt"],"members":[],"notes":[],"ids":[{"origin":"drive_serial","value":"WD-WXK1E83CFA72"},{"origin":"wwn","value":"50014ee65a3b91c4"},{"origin":"partition_table","value":"0d9c8b7a11224334855677889900aabb"}]},"agent_version":"0.1.0"}');
INSERT INTO public.snapshots VALUES (4214497404766616346, '{"machine":{"hostname":null,"maker":null,"model":null,"cpu":null,"cores":null,"logical_cpus":null,"architecture":null,"memory_bytes":null,"chipset":null,"os":null,"kernel":null,"is_virtual":null,"power_source":null,"power_policy":null,"network_adapters":[]},"target":null,"volume":null,"drive":{"device":"","model":"Samsung 850 EVO","serial":null,"firmware":null,"size_bytes":null,"kind":null,"rpm":null,"temperature_celsius":null,"interface":"FireWire 800","link":null,"external":false,"mount_points":[],"members":[],"notes":[],"ids":[]},"agent_version":null}');
INSERT INTO public.snapshots VALUES (2055949426654092929, '{"machine":{"hostname":null,"maker":null,"model":null,"cpu":null,"cores":null,"logical_cpus":null,"architecture":null,"memory_bytes":null,"chipset":null,"os":null,"kernel":null,"is_virtual":null,"power_source":null,"power_policy":null,"network_adapters":[]},"target":null,"volume":null,"drive":{"device":"","model":"SSD","serial":null,"firmware":null,"size_bytes":null,"kind":null,"rpm":null,"temperature_celsius":null,"interface":"SATA III","link":null,"external":false,"mount_points":[],"members":[],"notes":[],"ids":[]},"agent_version":null}');



INSERT INTO public.targets VALUES ('01a2aeb7-9d9b-7598-859a-378c16268307', '/mnt/frozen-target', 'c16d75c3-c142-8077-8811-ea103560cb6b', false, NULL);
INSERT INTO public.targets VALUES ('01a2aeb7-9ebd-70e8-be8b-0e6092c7f5d9', '/mnt/frozen-target', '02fc67db-5758-857e-96c5-80649a470143', false, NULL);



INSERT INTO public.tests VALUES (804648395050921169, 'disk', 'disk block=4096 cache=bypass pattern=randrw queue_depth=32 read_percent=50 threads=1', '{"kind":"disk","block":4096,"cache":"bypass","duration":0.05,"engine":"auto","pattern":"randrw","queue_depth":32,"read_percent":50,"repeat":3,"size":4194304,"threads":1,"warmup":0.0}');
INSERT INTO public.tests VALUES (2774585567664471285, 'aging', 'aging block=4096 pattern=randwrite queue_depth=32', '{"kind":"aging","block":4096,"duration":0.02,"max_duration":1800.0,"overwrite":2,"pattern":"randwrite","queue_depth":32,"size":4194304}');
INSERT INTO public.tests VALUES (-7569045154894429080, 'stream', 'stream block=4194304 buffered=no size=4194304', '{"kind":"stream","block":4194304,"buffered":false,"max_duration":300.0,"size":4194304,"verify":true}');
INSERT INTO public.tests VALUES (7624692720767127937, 'surface', 'surface block=524288', '{"kind":"surface","block":524288,"max_duration":300.0,"points":4,"repeat":1,"sample":1048576}');
INSERT INTO public.tests VALUES (-8206880728893027803, 'fsync', 'fsync block=4096', '{"kind":"fsync","block":4096,"duration":0.02,"repeat":1,"size":67108864}');
INSERT INTO public.tests VALUES (7095574193409122765, 'files', 'files operation=rewrite', '{"kind":"files","max_duration":10.0,"operation":"rewrite","repeat":1,"size":1073741824}');
INSERT INTO public.tests VALUES (-7533936807117250124, 'copy', 'copy files=1 size=1048576', '{"kind":"copy","files":1,"max_duration":30.0,"repeat":1,"size":1048576}');
INSERT INTO public.tests VALUES (-1162385564112417542, 'command', 'command cache=warm load=idle nice=0 run=nothing', '{"kind":"command","cache":"warm","load":"idle","nice":0,"repeat":2,"run":"nothing","timeout":3600.0,"warmup":0.0,"warmup_runs":1}');
INSERT INTO public.tests VALUES (7841391088601090772, 'command', 'command cache=warm load=idle nice=0 run=false', '{"kind":"command","cache":"warm","load":"idle","nice":0,"repeat":5,"run":"false","timeout":3600.0,"warmup":0.0,"warmup_runs":1}');
INSERT INTO public.tests VALUES (5859683080312869956, 'throughput', 'throughput direction=upload peer=nas protocol=tcp streams=1', '{"kind":"throughput","direction":"upload","duration":0.05,"peer":"nas","protocol":"tcp","repeat":1,"streams":1,"warmup":0.0}');
INSERT INTO public.tests VALUES (1901559189580661640, 'latency', 'latency load=idle peer=nas', '{"kind":"latency","duration":0.1,"interval":0.02,"load":"idle","peer":"nas","size":172}');
INSERT INTO public.tests VALUES (-565433406619454367, 'mtu', 'mtu peer=nas', '{"kind":"mtu","peer":"nas"}');
INSERT INTO public.tests VALUES (5258966577155829246, 'ping', 'ping host=127.0.0.1', '{"kind":"ping","duration":0.1,"host":"127.0.0.1","interval":0.02}');
INSERT INTO public.tests VALUES (-4038508682443149154, 'route', 'route host=127.0.0.1', '{"kind":"route","hops":30,"host":"127.0.0.1"}');
INSERT INTO public.tests VALUES (-231653861759052171, 'dns', 'dns host=www.lab.test resolver=127.0.0.2:53476', '{"kind":"dns","host":"www.lab.test","port":0,"repeat":2,"resolver":"127.0.0.2:53476","timeout":2.0}');
INSERT INTO public.tests VALUES (-6885924283135106299, 'http', 'http direction=download size=1048576 url=http://127.0.0.1:44501/healthz', '{"kind":"http","direction":"download","repeat":2,"size":1048576,"timeout":20.0,"url":"http://127.0.0.1:44501/healthz"}');
INSERT INTO public.tests VALUES (-864224705727484004, 'disk', 'disk block=4096 cache=bypass pattern=read queue_depth=1 threads=1', '{"kind":"disk","block":4096,"cache":"bypass","duration":0.1,"engine":"auto","pattern":"read","queue_depth":1,"repeat":2,"size":4194304,"threads":1,"warmup":0.0}');
INSERT INTO public.tests VALUES (-3054800221599890920, 'battery', 'battery floor=5 load=idle', '{"kind":"battery","floor":5,"interval":0.2,"load":"idle","timeout":172800.0,"wait":1800.0}');
INSERT INTO public.tests VALUES (-121438465124901048, 'disk', 'disk cache=bypass pattern=write threads=1', '{"kind":"disk","pattern":"write"}');
INSERT INTO public.tests VALUES (7987760146477426857, 'disk', 'disk block=4096 cache=bypass pattern=randread threads=1', '{"kind":"disk","block":4096,"pattern":"randread"}');



INSERT INTO public.webhooks VALUES ('01a2aeb7-9f72-739e-9daf-38d4ac5ee7e2', 'chat', 'http://127.0.0.1:0/hook', 'json', 'it can''t be reached (io: Connection refused (os error 111))');



ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);



ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.campaigns
    ADD CONSTRAINT campaigns_name_key_key UNIQUE (name_key);



ALTER TABLE ONLY public.campaigns
    ADD CONSTRAINT campaigns_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.controllers
    ADD CONSTRAINT controllers_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_hash_key UNIQUE (hash);



ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.drives
    ADD CONSTRAINT drives_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.enclosures
    ADD CONSTRAINT enclosures_pkey PRIMARY KEY (enclosure_key);



ALTER TABLE ONLY public.identifiers
    ADD CONSTRAINT identifiers_pkey PRIMARY KEY (hash, sighting_id);



ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.machines
    ADD CONSTRAINT machines_name_key_key UNIQUE (name_key);



ALTER TABLE ONLY public.machines
    ADD CONSTRAINT machines_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.machines
    ADD CONSTRAINT machines_secret_hash_key UNIQUE (secret_hash);



ALTER TABLE ONLY public.questions
    ADD CONSTRAINT questions_pkey PRIMARY KEY (drive_id, other_id);



ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT rounds_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.series
    ADD CONSTRAINT series_pkey PRIMARY KEY (result_id);



ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (name);



ALTER TABLE ONLY public.setup_tags
    ADD CONSTRAINT setup_tags_pkey PRIMARY KEY (name, value, setup_id);



ALTER TABLE ONLY public.setups
    ADD CONSTRAINT setups_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.sightings
    ADD CONSTRAINT sightings_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.tests
    ADD CONSTRAINT tests_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_name_key UNIQUE (name);



ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);



CREATE INDEX campaigns_due ON public.campaigns USING btree (next_due_at) WHERE (next_due_at IS NOT NULL);



CREATE INDEX campaigns_standing ON public.campaigns USING btree (id) WHERE standing;



CREATE INDEX changes_by_mark ON public.changes USING btree (mark);



CREATE INDEX deliveries_by_webhook ON public.deliveries USING btree (webhook_id, id);



CREATE INDEX jobs_by_campaign ON public.jobs USING btree (campaign_id, due_at);



CREATE INDEX jobs_by_machine ON public.jobs USING btree (machine_id, due_at);



CREATE INDEX jobs_by_round ON public.jobs USING btree (round_id);



CREATE INDEX jobs_by_time ON public.jobs USING btree (due_at, id);



CREATE INDEX jobs_gone_wrong ON public.jobs USING btree (due_at, id) WHERE ((deadline_at IS NULL) AND (status <> 'ok'::text));



CREATE UNIQUE INDEX open_alerts ON public.alerts USING btree (subject) WHERE (resolved_at IS NULL);



CREATE INDEX open_jobs_by_deadline ON public.jobs USING btree (deadline_at) WHERE (deadline_at IS NOT NULL);



CREATE INDEX open_jobs_by_machine ON public.jobs USING btree (machine_id, due_at) WHERE (deadline_at IS NOT NULL);



CREATE INDEX questions_by_other ON public.questions USING btree (other_id);



CREATE UNIQUE INDEX results_by_job ON public.results USING btree (job_id, test_index, attempt) WHERE (job_id IS NOT NULL);



CREATE INDEX results_by_setup ON public.results USING btree (setup_id, test_id, placed_at, id, started_at, status, excluded, cached, cpu_bound, value, low, high, noted);



CREATE INDEX results_by_time ON public.results USING btree (placed_at, id);



CREATE INDEX results_not_ok ON public.results USING btree (placed_at, id) WHERE (status <> 'ok'::text);



CREATE INDEX results_with_notes ON public.results USING btree (id) WHERE (note IS NOT NULL);



CREATE INDEX rounds_by_campaign ON public.rounds USING btree (campaign_id, due_at);



CREATE INDEX setup_tags_by_setup ON public.setup_tags USING btree (setup_id);



CREATE INDEX setups_by_machine ON public.setups USING btree (machine_id);



CREATE INDEX setups_by_sighting ON public.setups USING btree (sighting_id);



CREATE INDEX sightings_by_drive ON public.sightings USING btree (drive_id);



CREATE INDEX sightings_by_machine ON public.sightings USING btree (machine_id);



CREATE INDEX targets_by_machine ON public.targets USING btree (machine_id);



CREATE INDEX whole_series ON public.series USING btree (whole_since) WHERE (whole_since IS NOT NULL);



ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_maker_id_fkey FOREIGN KEY (maker_id) REFERENCES public.credentials(id) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;



ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_webhook_id_fkey FOREIGN KEY (webhook_id) REFERENCES public.webhooks(id) ON DELETE CASCADE;



ALTER TABLE ONLY public.identifiers
    ADD CONSTRAINT identifiers_sighting_id_fkey FOREIGN KEY (sighting_id) REFERENCES public.sightings(id);



ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_machine_id_fkey FOREIGN KEY (machine_id) REFERENCES public.machines(id);



ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_round_id_fkey FOREIGN KEY (round_id) REFERENCES public.rounds(id);



ALTER TABLE ONLY public.questions
    ADD CONSTRAINT questions_drive_id_fkey FOREIGN KEY (drive_id) REFERENCES public.drives(id) ON DELETE CASCADE;



ALTER TABLE ONLY public.questions
    ADD CONSTRAINT questions_other_id_fkey FOREIGN KEY (other_id) REFERENCES public.drives(id) ON DELETE CASCADE;



ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_setup_id_fkey FOREIGN KEY (setup_id) REFERENCES public.setups(id) DEFERRABLE INITIALLY DEFERRED;



ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT rounds_campaign_id_fkey FOREIGN KEY (campaign_id) REFERENCES public.campaigns(id);



ALTER TABLE ONLY public.series
    ADD CONSTRAINT series_result_id_fkey FOREIGN KEY (result_id) REFERENCES public.results(id) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;



ALTER TABLE ONLY public.setup_tags
    ADD CONSTRAINT setup_tags_setup_id_fkey FOREIGN KEY (setup_id) REFERENCES public.setups(id);



ALTER TABLE ONLY public.setups
    ADD CONSTRAINT setups_machine_id_fkey FOREIGN KEY (machine_id) REFERENCES public.machines(id);



ALTER TABLE ONLY public.setups
    ADD CONSTRAINT setups_sighting_id_fkey FOREIGN KEY (sighting_id) REFERENCES public.sightings(id);



ALTER TABLE ONLY public.sightings
    ADD CONSTRAINT sightings_drive_id_fkey FOREIGN KEY (drive_id) REFERENCES public.drives(id);



ALTER TABLE ONLY public.sightings
    ADD CONSTRAINT sightings_machine_id_fkey FOREIGN KEY (machine_id) REFERENCES public.machines(id);



ALTER TABLE ONLY public.targets
    ADD CONSTRAINT targets_machine_id_fkey FOREIGN KEY (machine_id) REFERENCES public.machines(id);



ALTER TABLE ONLY public.targets
    ADD CONSTRAINT targets_sighting_id_fkey FOREIGN KEY (sighting_id) REFERENCES public.sightings(id);




