// The whole tray. Open this file to look at it; hardware/export.py sets the two variables below.
include <dimensions.scad>
use <shapes.scad>
use <tray.scad>
use <lamp.scad>
use <stand.scad>
use <puck.scad>
use <bought.scad>
use <no-printer.scad>

part = "";              // one part alone, as it lies on the bed
view = "assembly";      // or a step of the build guide

function move(by) = [[1, 0, 0, by.x], [0, 1, 0, by.y], [0, 0, 1, by.z], [0, 0, 0, 1]];
function pitch(a) = [[1, 0, 0, 0], [0, cos(a), -sin(a), 0], [0, sin(a), cos(a), 0], [0, 0, 0, 1]];
function point(place, at) = [for (i = [0:2]) place[i] * concat(at, 1)];
here = move([0, 0, 0]);
over = [[-1, 0, 0, 0], [0, 1, 0, 0], [0, 0, -1, 0], [0, 0, 0, 1]];

at_mast = move([0, mast_y - mast_size.y / 2, mast_bottom]) * pitch(-90);
at_lamp = move([0, 0, lamp_top]) * over;
at_stand = move([mast_size.x / 2 + 10 + display_glass.x / 2, mast_y + 12, 0])
    * pitch(90 - tilt) * over * move([0, chin, 0]);
at_gm = move([-160, 90, 0]);
at_push = move([155, -30, 0]);
on_base = move([0, 0, puck_height + 2]) * over;

// Each part's name, and where it goes. A name that comes twice is printed twice.
printed = [
    ["tray", here], ["mast", at_mast],
    ["lamp", at_lamp], ["diffuser", at_lamp * move([0, 0, lamp_depth])],
    ["stand", at_stand], ["lid", at_stand * move([0, 0, case_depth])],
    ["gm-puck", at_gm * on_base], ["puck-base", at_gm],
    ["push-puck", at_push * on_base], ["puck-base", at_push],
];
bought = [
    ["felt", here], ["camera", at_lamp], ["strip", at_lamp],
    ["display", at_stand], ["pi", at_stand], ["ribbon", here],
];

// From the camera, over the lamp, down the mast and in at the top of the case.
ribbon = [
    [0, ribbon_slot_y, lamp_top - camera_posts], [0, ribbon_slot_y, lamp_top + 1],
    [0, mast_y, lamp_top + 1], [0, mast_y, cable_window_z], [0, mast_y + 13, cable_window_z - 4],
    point(at_stand, [34, case_size.y / 2 + 8, 26]), point(at_stand, [14, -12, 26]),
    point(at_stand, [12, -17, pi_lift + 5]),
];

module shape(name) {
    if (name == "tray") color("#59616b") render() tray();
    if (name == "mast") color("#e0a526") render() mast();
    if (name == "lamp") color("#d9dde2") render() lamp();
    if (name == "diffuser") color("#fffbe6") lamp_diffuser();
    if (name == "stand") color("#59616b") stand();
    if (name == "lid") color("#e0a526") stand_lid();
    if (name == "gm-puck") color("#59616b") render() puck(led = true);
    if (name == "push-puck") color("#59616b") render() puck(led = false);
    if (name == "puck-base") color("#e0a526") puck_base();
    if (name == "felt") color("#4f8a68") cloth();
    if (name == "camera") camera();
    if (name == "strip") strip();
    if (name == "display") display();
    if (name == "pi") pi();
    if (name == "ribbon") color("#b8672e") for (i = [1:len(ribbon) - 1]) hull()
        for (at = [ribbon[i - 1], ribbon[i]]) translate(at) cube([16, 0.6, 0.6], center = true);
    if (name == "sight") sight();
}

module lifted(z, name) translate([0, 0, z]) shape(name);

module button(y) translate([0, y]) color("silver") {
    slab(-3, 0) circle(d = 18);
    slab(0, 24) circle(d = 16);
}

module led() translate([0, 15]) color("red") hull() {
    translate([0, 0, -4]) sphere(d = 10);
    slab(3, 4) circle(d = 10);
}

module die(face, colour) {
    pairs = [[], [], [[1, 1]], [[1, 1]], [[1, 1], [1, -1]], [[1, 1], [1, -1]],
             [[1, 1], [1, -1], [1, 0]]];
    color(colour) slab(floor_z, floor_z + 16) rounded([16, 16], 2);
    color("black") slab(floor_z + 15, floor_z + 16.2) {
        if (face % 2) circle(d = 3);
        for (pip = pairs[face], side = [-4.3, 4.3]) translate(pip * side) circle(d = 3);
    }
}

module dice() for (i = [1:6]) translate([i * 24 - 85, 15 + 32 * sin(i * 130)]) rotate(i * 37)
    die(i, i % 3 == 1 ? "yellow" : "white");

module assembly() {
    for (entry = concat(printed, bought)) multmatrix(entry[1]) shape(entry[0]);
    multmatrix(at_gm * on_base) { button(-9); led(); }
    multmatrix(at_push * on_base) button(0);
    dice();
}

if (part != "") shape(part);
else if (view == "assembly") assembly();
else if (view == "no-printer") { no_printer(); dice(); }
else if (view == "lamp") {
    shape("lamp"); shape("strip"); lifted(22, "camera"); lifted(135, "diffuser");
} else if (view == "mast") {
    shape("tray"); shape("felt");
    translate([0, 0, 55]) multmatrix(at_mast) shape("mast");
    translate([0, 0, 110]) multmatrix(at_lamp) { shape("lamp"); lifted(lamp_depth, "diffuser"); }
} else if (view == "stand") {
    shape("display"); shape("pi"); lifted(125, "stand"); lifted(250, "lid");
} else if (view == "puck") multmatrix(over) {
    translate([0, 0, -40]) button(-9);
    translate([0, 0, 60]) led();
    shape("gm-puck"); lifted(95, "puck-base");
}

// What export.py and the tests need to know, as JSON.
echo([
    ["printed", printed], ["bought", bought], ["ribbon", ribbon],
    ["field_of_view", field_of_view], ["picture_size", picture_size],
]);
