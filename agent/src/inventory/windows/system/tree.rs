//! The device tree, through the configuration manager.

use std::ptr;

use windows_sys::Win32::Devices::DeviceAndDriverInstallation::{
    CM_GET_DEVICE_INTERFACE_LIST_PRESENT, CM_GETIDLIST_FILTER_ENUMERATOR, CM_GETIDLIST_FILTER_PRESENT,
    CM_Get_DevNode_PropertyW, CM_Get_Device_ID_ListW, CM_Get_Device_Interface_ListW, CM_Get_Device_Interface_PropertyW,
    CM_Get_Parent, CM_LOCATE_DEVNODE_NORMAL, CM_Locate_DevNodeW, CR_SUCCESS,
};
use windows_sys::Win32::Devices::Properties::DEVPKEY_Device_InstanceId;
use windows_sys::Win32::Foundation::DEVPROPKEY;
use windows_sys::core::GUID;

use super::super::answers::{u32_at, utf16_strings};
use super::{strings, wide};
use crate::inventory::text::clean;

/// In UTF-16 units: room for a thousand devices.
const LIST_ROOM: usize = 128 * 1024;
const PROPERTY_ROOM: usize = 4096;

#[derive(Clone, Copy)]
pub(super) struct Node(u32);

impl Node {
    pub(super) fn with_id(instance_id: &str) -> Option<Self> {
        let mut node = 0;
        // SAFETY: the id ends in a zero, and `node` is a place for the answer.
        let status = unsafe { CM_Locate_DevNodeW(&mut node, wide(instance_id).as_ptr(), CM_LOCATE_DEVNODE_NORMAL) };
        (status == CR_SUCCESS).then_some(Self(node))
    }

    pub(super) fn behind(interface: &str) -> Option<Self> {
        let (interface, key) = (wide(interface), &DEVPKEY_Device_InstanceId);
        let (mut value, mut length, mut kind) = (vec![0u8; PROPERTY_ROOM], PROPERTY_ROOM as u32, 0);
        // SAFETY: the path ends in a zero, and `length` is that of `value`.
        let status = unsafe {
            CM_Get_Device_Interface_PropertyW(interface.as_ptr(), key, &mut kind, value.as_mut_ptr(), &mut length, 0)
        };
        Self::with_id(utf16_strings(&value).first().filter(|_| status == CR_SUCCESS)?)
    }

    pub(super) fn parent(&self) -> Option<Self> {
        let mut parent = 0;
        // SAFETY: `parent` is a place for the answer, and a node that has gone gives an error.
        let status = unsafe { CM_Get_Parent(&mut parent, self.0, 0) };
        (status == CR_SUCCESS).then_some(Self(parent))
    }

    /// Empty if it has no such property.
    pub(super) fn bytes(self, key: &DEVPROPKEY) -> Vec<u8> {
        let (mut value, mut length, mut kind) = (vec![0u8; PROPERTY_ROOM], PROPERTY_ROOM as u32, 0);
        // SAFETY: `length` is that of `value`.
        let status = unsafe { CM_Get_DevNode_PropertyW(self.0, key, &mut kind, value.as_mut_ptr(), &mut length, 0) };
        value.truncate(if status == CR_SUCCESS { length as usize } else { 0 });
        value
    }

    pub(super) fn texts(self, key: &DEVPROPKEY) -> Vec<String> {
        utf16_strings(&self.bytes(key))
    }

    pub(super) fn text(self, key: &DEVPROPKEY) -> Option<String> {
        clean(self.texts(key).first()?)
    }

    pub(super) fn number(self, key: &DEVPROPKEY) -> Option<u32> {
        u32_at(&self.bytes(key), 0)
    }

    pub(super) fn instance_id(self) -> String {
        self.texts(&DEVPKEY_Device_InstanceId).into_iter().next().unwrap_or_default()
    }
}

/// The paths that open the present devices of a class, or one of them.
pub(super) fn interfaces(class: &GUID, device: Option<Node>) -> Vec<String> {
    let id = device.map(|node| wide(&node.instance_id()));
    let id = id.as_ref().map_or(ptr::null(), |id| id.as_ptr());
    let mut list = vec![0u16; LIST_ROOM];
    // SAFETY: the id is null or ends in a zero, and the length is that of `list`.
    let status = unsafe {
        CM_Get_Device_Interface_ListW(
            class,
            id,
            list.as_mut_ptr(),
            LIST_ROOM as u32,
            CM_GET_DEVICE_INTERFACE_LIST_PRESENT,
        )
    };
    if status == CR_SUCCESS { strings(&list) } else { Vec::new() }
}

pub(super) fn pci_devices() -> Vec<Node> {
    let mut list = vec![0u16; LIST_ROOM];
    let filter = CM_GETIDLIST_FILTER_ENUMERATOR | CM_GETIDLIST_FILTER_PRESENT;
    // SAFETY: the name ends in a zero, and the length is that of `list`.
    let status = unsafe { CM_Get_Device_ID_ListW(wide("PCI").as_ptr(), list.as_mut_ptr(), LIST_ROOM as u32, filter) };
    strings(&list).iter().filter(|_| status == CR_SUCCESS).filter_map(|id| Node::with_id(id)).collect()
}
