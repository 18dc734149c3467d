# The steps of build.tcl that only write files.

proc read_file {path} {
    set file [open $path rb]
    set bytes [read $file]
    close $file
    return $bytes
}

proc write_file {path bytes} {
    set file [open $path wb]
    puts -nonewline $file $bytes
    close $file
}

# Returns what it prints. Vivado's own libraries would break other programs.
proc run_program {args} {
    return [exec -ignorestderr env -u LD_LIBRARY_PATH {*}$args]
}

# Writes the full bitstream in the kernel's byte order, the overlay and the board file.
proc write_board_files {build_id out juggle} {
    binary scan [read_file $out/juggle.bin] I* words
    write_file $out/juggle.bin [binary format i* $words]

    file copy -force $::root/boards/$::board.dts $out/juggle.dts
    run_program dtc -q -@ -I dts -O dtb -o $out/juggle.dtbo $out/juggle.dts

    set partials {}
    foreach region [dict keys $::regions] {
        lappend partials $out/$region.bit
    }
    set digest [run_program $juggle stamp --static $out/juggle.bit {*}$partials]
    set lines [list "# Written by ./juggle vivado, for the static design in this folder."]
    foreach line [split [string trimright [read_file $::root/boards/$::board.board]] \n] {
        regexp {^\[region (\w+)\]} $line -> region
        switch -glob -- $line {
            "#*" {}
            "static-design *" {
                lappend lines "static-design = $digest" [format "expect = 0x401F_0000 0x%08X" $build_id]
            }
            "footprint *" {lappend lines "footprint = $region.bit"}
            default {lappend lines $line}
        }
    }
    write_file $out/$::board.board [join $lines \n]\n
}
