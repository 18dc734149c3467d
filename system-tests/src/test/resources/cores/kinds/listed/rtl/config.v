`define WITH_TABLE
