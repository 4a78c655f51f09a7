//! An ATA drive, and the ways in which its identity reaches user space.

use crate::Block;

#[derive(Clone, Copy)]
pub struct AtaDrive<'a> {
    pub model: &'a str,
    pub serial: &'a str,
    pub wwn: u64,
    /// 1 for an SSD, else its rpm.
    pub rotation_rate: u16,
    /// The GUID of its GPT.
    pub table: &'a str,
}

impl AtaDrive<'static> {
    pub const SSD: Self = Self {
        model: "Samsung SSD 850 EVO 250GB",
        serial: "S21NNXAG918273K",
        wwn: 0x5002_538d_4041_7a6c,
        rotation_rate: 1,
        table: "6f1d2c3b-4a59-4e87-9b10-a1b2c3d4e5f6",
    };
    pub const HDD: Self = Self {
        model: "WDC WD2500BEKT-75PVMT1",
        serial: "WD-WXK1E83CFA72",
        wwn: 0x5001_4ee6_5a3b_91c4,
        rotation_rate: 7200,
        table: "0d9c8b7a-1122-4334-8556-77889900aabb",
    };
}

impl AtaDrive<'_> {
    pub const FIRMWARE: &'static str = "EMT02B6Q";

    /// Its answer to IDENTIFY DEVICE: a 6 Gb/s drive, linked at a SATA `generation`.
    pub fn identify(&self, generation: u16) -> Vec<u8> {
        let mut words = [0u16; 256];
        for (start, length, text) in [(10, 20, self.serial), (23, 8, Self::FIRMWARE), (27, 40, self.model)] {
            for (index, pair) in format!("{text:length$}").as_bytes().chunks(2).enumerate() {
                words[start + index] = u16::from_be_bytes([pair[0], pair[1]]);
            }
        }
        (words[76], words[77], words[87], words[217]) = (0b1110, generation << 1, 0x4100, self.rotation_rate);
        for index in 0..4 {
            words[111 - index] = (self.wwn >> (16 * index)) as u16;
        }
        words[255] = 0xa5;
        let mut sector: Vec<u8> = words.into_iter().flat_map(u16::to_le_bytes).collect();
        sector[511] = sector.iter().fold(0, |sum: u8, byte| sum.wrapping_sub(*byte));
        sector
    }

    /// What udev records when its ATA commands get through.
    pub fn tell_udev(&self, disk: &Block) {
        let rpm = if self.rotation_rate == 1 { 0 } else { self.rotation_rate };
        disk.udev(&[
            ("ID_ATA", "1"),
            ("ID_BUS", "ata"),
            ("ID_MODEL", &self.model.replace(' ', "_")),
            ("ID_MODEL_ENC", &format!("{:40}", self.model).replace(' ', r"\x20")),
            ("ID_REVISION", Self::FIRMWARE),
            ("ID_SERIAL_SHORT", self.serial),
            ("ID_ATA_ROTATION_RATE_RPM", &rpm.to_string()),
            ("ID_WWN", &format!("{:#018x}", self.wwn)),
        ]);
    }
}
