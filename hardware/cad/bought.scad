// The room that the bought parts take up, for the pictures and the tests. None of it is printed.
include <dimensions.scad>
use <shapes.scad>
use <tray.scad>
use <lamp.scad>

module block(from, size) translate(from) cube(size);

module cloth() slab(wall, floor_z) floor_outline();

// The air between the lens and the felt, in which nothing may hang.
module sight() hull() {
    slab(floor_z, floor_z + 0.1) offset(-0.1) floor_outline();
    slab(lens_z - 0.2, lens_z - 0.1) square(3, center = true);
}

// These two lie as the lamp does on the bed.
module camera() translate([0, 0, camera_posts]) {
    ribbon_edge = lens_inset - camera_board.y;
    color("forestgreen") slab(0, camera_board.z) difference() {
        translate([-camera_board.x / 2, ribbon_edge]) square([camera_board.x, camera_board.y]);
        at_camera_screws() circle(d = 2.2, $fn = 8);
    }
    color("#222") slab(0.5, camera_board.z + lens_block.z) square(lens_block.x, center = true);
    color("ivory") block([-10.5, ribbon_edge, -2.7], [21, 5.5, 3]);
}

module strip() color("gold") slab(8, 16) difference() {
    offset(-2.05) lamp_outline();
    offset(-4) lamp_outline();
}

// These two lie as the stand does on the bed.
module display() {
    color("#222") slab(-display_depth, 2 - display_depth) rounded(display_glass, 8);
    color("teal") slab(-0.2 - display_depth, 1 - display_depth) square([154.5, 87], center = true);
    color("silver") slab(1 - display_depth, 0) square([168.55, 99.71], center = true);
}

module pi() translate([-32.5, -pi_board.y / 2, pi_lift]) {
    color("forestgreen") cube(pi_board);
    color("silver") block([66, 2, 1], [21, 52, 17]);        // USB and Ethernet
    color("lightgray") block([1, 7, 1], [63.5, 42.5, 15]);  // the Active Cooler
    color("#444") block([7, 50, 1], [51, 5, 28]);           // the header, with jumper wires
    color("#444") block([5, -35, 0], [12, 36, 7]);          // the power plug
    color("#444") block([86, 21, 2], [40, 16, 8]);          // the lamp's plug
}
