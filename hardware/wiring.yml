# The default wiring, for WireViz. A test holds it to the tray's default pins.
metadata:
  title: zerotray wiring

options:
  fontname: DejaVu Sans

connectors:
  Pi:
    type: 40-pin header, 3.3 V
    pins: [11, 14, 16, 18, 20, 22, 25, 32, 34]
    pinlabels: [GPIO17, GND, GPIO23, GPIO24, GND, GPIO25, GND, GPIO12, GND]
    show_pincount: false
    notes: The display's power plug takes pins 2, 4 and 6
  Pi USB:
    type: the strip's own USB-A plug
    pinlabels: [GND, 5V]
    show_pincount: false
  GM puck:
    pinlabels: [led, ground, gm_button]
    show_pincount: false
    notes: |
      1 through 330 Ω to the LED's long leg
      2 to the LED's short leg and the button
      3 to the button's other tag
  Push puck:
    pinlabels: [push_button, ground]
    show_pincount: false
    notes: Either way round
  Lamp switch:
    type: AO3400 N-MOSFET
    pinlabels: [lamp, ground, drain]
    show_pincount: false
    notes: |
      1 through 220 Ω to the gate
      2 to the source
      100 kΩ from gate to source
  Buzzer:
    type: active piezo, 3 V, under 8 mA
    pinlabels: [buzzer, ground]
    show_pincount: false
    notes: 1 is marked +
  LED strip:
    type: plain white, 5 V, 0.5 m
    pinlabels: ["−", "+"]
    show_pincount: false

cables:
  GM cable: {colors: [RD, BK, YE], length: 2, gauge: 26 AWG}
  Push cable: {colors: [GN, BK], length: 0.5, gauge: 26 AWG}
  Gate wires: {colors: [BU, BK], length: 0.15, gauge: 26 AWG}
  Buzzer leads: {colors: [RD, BK], length: 0.1, gauge: 26 AWG}
  USB lead, black: {colors: [BK], notes: Cut it; this is the plug's end}
  USB lead, red: {colors: [RD], notes: Leave it whole}
  Strip lead, black: {colors: [BK], notes: The strip's end of the cut}

connections:
  - - Pi: [11, 14, 16]
    - GM cable: [1, 2, 3]
    - GM puck: [1, 2, 3]
  - - Pi: [18, 20]
    - Push cable: [1, 2]
    - Push puck: [1, 2]
  - - Pi: [22, 25]
    - Gate wires: [1, 2]
    - Lamp switch: [1, 2]
  - - Pi: [32, 34]
    - Buzzer leads: [1, 2]
    - Buzzer: [1, 2]
  - - Pi USB: [1]
    - USB lead, black: [1]
    - Lamp switch: [2]
  - - Lamp switch: [3]
    - Strip lead, black: [1]
    - LED strip: [1]
  - - Pi USB: [2]
    - USB lead, red: [1]
    - LED strip: [2]
