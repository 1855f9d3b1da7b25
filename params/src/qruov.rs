//! The fifteen QR-UOV sets of NIST's round 3, each with both generators and both samplers.
//!
//! In a set's name the first digit is the claimed NIST level. The six with q = 127 are the
//! submission's main ones. NoRS is not part of the submission.

use crate::Visitor;
use crate::fields::{Gf7_10, Gf31_3, Gf31_10, Gf127_3, Gf127_10};
use quorank_schemes::qruov::{Aes128Ctr, NoRejection, QrUov, QrUovSet, Rejection, Shake128};

macro_rules! sets {
    ($(
        $set:ident $name:literal:
            $field:ident, level $level:literal, v $v:literal, m $m:literal, delta $delta:literal =>
            $aes:ident $aes_nors:ident $shake:ident $shake_nors:ident;
    )+) => {
        $(
            #[doc = concat!("The set ", $name, ": v = ", $v, " and m = ", $m, " over [`", stringify!($field), "`].")]
            #[derive(Clone, Copy, Debug)]
            pub struct $set;

            impl QrUovSet for $set {
                type Field = $field;
                const NAME: &str = $name;
                const LEVEL: u8 = $level;
                const V: usize = $v;
                const M: usize = $m;
                const DELTA: usize = $delta;
            }

            #[doc = concat!("`qruov-", $name, "-aes`.")]
            pub type $aes = QrUov<$set, Aes128Ctr, Rejection>;
            #[doc = concat!("`qruov-", $name, "-aes-nors`.")]
            pub type $aes_nors = QrUov<$set, Aes128Ctr, NoRejection>;
            #[doc = concat!("`qruov-", $name, "-shake`.")]
            pub type $shake = QrUov<$set, Shake128, Rejection>;
            #[doc = concat!("`qruov-", $name, "-shake-nors`.")]
            pub type $shake_nors = QrUov<$set, Shake128, NoRejection>;
        )+

        pub(crate) fn visit(visitor: &mut impl Visitor) {
            $(
                visitor.signature::<$aes>();
                visitor.signature::<$aes_nors>();
                visitor.signature::<$shake>();
                visitor.signature::<$shake_nors>();
            )+
        }
    };
}

sets! {
    Set1q127L3 "1q127L3": Gf127_3, level 1, v 156, m 54, delta 2 =>
        QrUov1q127L3Aes QrUov1q127L3AesNors QrUov1q127L3Shake QrUov1q127L3ShakeNors;
    Set3q127L3 "3q127L3": Gf127_3, level 3, v 228, m 78, delta 2 =>
        QrUov3q127L3Aes QrUov3q127L3AesNors QrUov3q127L3Shake QrUov3q127L3ShakeNors;
    Set5q127L3 "5q127L3": Gf127_3, level 5, v 306, m 105, delta 2 =>
        QrUov5q127L3Aes QrUov5q127L3AesNors QrUov5q127L3Shake QrUov5q127L3ShakeNors;
    Set1q127L10 "1q127L10": Gf127_10, level 1, v 540, m 60, delta 2 =>
        QrUov1q127L10Aes QrUov1q127L10AesNors QrUov1q127L10Shake QrUov1q127L10ShakeNors;
    Set3q127L10 "3q127L10": Gf127_10, level 3, v 820, m 90, delta 2 =>
        QrUov3q127L10Aes QrUov3q127L10AesNors QrUov3q127L10Shake QrUov3q127L10ShakeNors;
    Set5q127L10 "5q127L10": Gf127_10, level 5, v 1040, m 110, delta 2 =>
        QrUov5q127L10Aes QrUov5q127L10AesNors QrUov5q127L10Shake QrUov5q127L10ShakeNors;
    Set1q31L3 "1q31L3": Gf31_3, level 1, v 165, m 60, delta 3 =>
        QrUov1q31L3Aes QrUov1q31L3AesNors QrUov1q31L3Shake QrUov1q31L3ShakeNors;
    Set3q31L3 "3q31L3": Gf31_3, level 3, v 246, m 87, delta 3 =>
        QrUov3q31L3Aes QrUov3q31L3AesNors QrUov3q31L3Shake QrUov3q31L3ShakeNors;
    Set5q31L3 "5q31L3": Gf31_3, level 5, v 324, m 114, delta 3 =>
        QrUov5q31L3Aes QrUov5q31L3AesNors QrUov5q31L3Shake QrUov5q31L3ShakeNors;
    Set1q31L10 "1q31L10": Gf31_10, level 1, v 600, m 70, delta 3 =>
        QrUov1q31L10Aes QrUov1q31L10AesNors QrUov1q31L10Shake QrUov1q31L10ShakeNors;
    Set3q31L10 "3q31L10": Gf31_10, level 3, v 890, m 100, delta 3 =>
        QrUov3q31L10Aes QrUov3q31L10AesNors QrUov3q31L10Shake QrUov3q31L10ShakeNors;
    Set5q31L10 "5q31L10": Gf31_10, level 5, v 1120, m 120, delta 3 =>
        QrUov5q31L10Aes QrUov5q31L10AesNors QrUov5q31L10Shake QrUov5q31L10ShakeNors;
    Set1q7L10 "1q7L10": Gf7_10, level 1, v 740, m 100, delta 4 =>
        QrUov1q7L10Aes QrUov1q7L10AesNors QrUov1q7L10Shake QrUov1q7L10ShakeNors;
    Set3q7L10 "3q7L10": Gf7_10, level 3, v 1100, m 140, delta 4 =>
        QrUov3q7L10Aes QrUov3q7L10AesNors QrUov3q7L10Shake QrUov3q7L10ShakeNors;
    Set5q7L10 "5q7L10": Gf7_10, level 5, v 1490, m 190, delta 4 =>
        QrUov5q7L10Aes QrUov5q7L10AesNors QrUov5q7L10Shake QrUov5q7L10ShakeNors;
}
