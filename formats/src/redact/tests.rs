use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

#[track_caller]
fn assert_redacted(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(Redactor::default().redact(text), *expected);
    }
}

#[test]
fn addresses_serial_numbers_and_user_names_go() {
    assert_redacted(&[
        ("nas:/export on 10.0.0.7, or (//nas/media).", "[address 1] on [address 2], or ([address 3])."),
        (r"peer=[fe80::1]:5201 \\nas\media", "peer=[address 1] [address 2]"),
        ("Anns-Mac.local, db.example.de:22, Anns-Mac.local", "[address 1], [address 2], [address 1]"),
        ("ssh ann@attic http://nas/?key=1", "ssh [address 1] [address 2]"),
        ("in 174c:55aa:S1234, serial=S99", "in 174c:55aa:[serial 1], serial=[serial 2]"),
        (r"make -C /home/ann/src C:\Users\Bo\x", r"make -C /home/[user]/src C:\Users\[user]\x"),
        (r"/home/ann.lee/src C:\Users\Bo Ek\x", r"/home/[user]/src C:\Users\[user]\x"),
    ]);
}

#[test]
fn an_address_goes_whatever_its_ending_and_whatever_stands_around_it() {
    let addresses = "ann.dev nas.ann.de 1und1.de 163.com ann.co.uk/path büro.example ann.xn--p1ai nas.ann.sh ann.rs:80 \
        7@1und1.de ann:pw@10.0.0.1 10.0.0.1:22 2001:db8::1 fe80::1%eth0 [::1]:53 00:11:22:aa:bb:cc 00-11-22-AA-BB-CC \
        enx001122aabbcc https://ann:pw@nas/a,b?c=1;d=2";
    let surroundings =
        ["_", "_.", "--to=_", "\"_\"", "'_'", "(_)", "<_>", "_'s", "a\n_\nb", "a\t_\tb", "_: slow", "“_”", "a=1;b=_ c"];
    for address in addresses.split(' ') {
        for around in surroundings {
            assert_redacted(&[(&around.replace('_', address), &around.replace('_', "[address 1]"))]);
        }
    }
    assert_redacted(&[("[ann.dev], a.de,b.de", "[[address 1]], [address 2],[address 3]")]);
}

#[test]
fn each_pair_of_a_list_is_judged_by_its_own_key() {
    assert_redacted(&[
        ("host=ann.dev,port=1 --url=ann.dev", "host=[address 1],port=1 --url=[address 1]"),
        (
            "rw,addr=10.0.0.1,username=ann,domain=x,vers=3",
            "rw,addr=[address 1],username=[user 2],domain=[address 3],vers=3",
        ),
        ("lowerdir=/home/ann/xy:/y,from=nas:/a,b=1", "lowerdir=/home/[user]/xy:/y,from=[address 1],b=1"),
        ("a=1; serial=S99;SN=7; wwn = 0x5", "a=1; serial=[serial 1];SN=[serial 2]; wwn = [serial 3]"),
        ("--password 'a b' --token=c --user --fast", "--password '[secret 1]' --token=[secret 2] --user --fast"),
        (r#"{"api_token": "a", "b": 1}"#, r#"{"api_token": "[secret 1]", "b": 1}"#),
    ]);
}

#[test]
fn figures_versions_and_file_names_stay() {
    let texts = [
        "8.0× at 505 MB/s, kernel 6.1.0-13.el9.x, at home in C:/x, build.sh, M.2, i5 @ 3.10GHz, 174c:55aa",
        "a.tar.gz ./run.test.py main.rs libc.so.6 fio.json, e.g. 5.15.90.1-microsoft-standard v1.2.3.4 2.0.beta",
        "12:30:45 2026-03-01T14:30:00.000Z std::fs 4k@QD32 subvol=/@home user_seconds=3 cache=bypass 0000:00:1f.2",
    ];
    assert_redacted(&texts.map(|text| (text, text)));
}

#[test]
fn a_private_key_hides_its_whole_value_under_the_number_that_it_has_in_text() {
    let mut redactor = Redactor::default();
    assert_eq!(redactor.hide_value("Serial Number", "S99 X"), "[serial 1]");
    assert_eq!(redactor.hide_value("host", "nas"), "[address 2]");
    assert_eq!(redactor.hide_value("url", "http://ann.dev/a"), "[address 3]");
    assert_eq!(redactor.hide_value("run", "curl http://ann.dev/a -s"), "curl [address 3] -s");
    assert_eq!(redactor.hide_value("resolver", "[address 2]"), "[address 2]");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2_000, ..ProptestConfig::default() })]

    #[test]
    fn redacting_twice_changes_nothing_more(
        key in "host|serial|note",
        text in r#"(ann|dev|sh|é|serial|user|--token|/home/|174c:|10\.0\.0\.1|fe80::|\[user\]|[-./\\:@=,;'" \[\]1?%]){0,14}"#,
    ) {
        let mut redactor = Redactor::default();
        let (as_text, as_value) = (redactor.redact(&text), redactor.hide_value(&key, &text));
        prop_assert_eq!(Redactor::default().redact(&as_text), as_text);
        prop_assert_eq!(Redactor::default().hide_value(&key, &as_value), as_value);
    }
}
