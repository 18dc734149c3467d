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

# What run_program adds to a program's environment.
set environment {}

# Returns what it prints. Vivado's own libraries would break other programs.
proc run_program {args} {
    return [exec -ignorestderr env -u LD_LIBRARY_PATH {*}$::environment {*}$args]
}

# Vivado puts a Java of its own first on the PATH, which is too old, so each folder is tried in turn.
proc choose_java {juggle} {
    set choices [list {}]
    foreach folder [split $::env(PATH) :] {
        if {[file executable $folder/java]} {
            lappend choices [list JAVA_HOME= PATH=$folder:$::env(PATH)]
        }
    }
    foreach ::environment $choices {
        if {![catch {run_program $juggle stamp --help 2>/dev/null}]} {
            return
        }
    }
    error "$juggle runs with no Java on the PATH; it needs 17 or later: sudo apt-get install openjdk-17-jre-headless"
}

# Tries all that later steps need, so that nothing of the kind fails after hours.
proc try_tools {juggle modules work} {
    choose_java $juggle
    if {[catch {run_program dtc -q -@ -I dts -O dtb -o $work/trial.dtbo $::root/boards/$::board.dts} problem]} {
        error "dtc does not compile the overlay ($problem); sudo apt-get install device-tree-compiler"
    }
    if {[info commands get_parts] ne {} && [llength [get_parts -quiet $::part]] == 0} {
        error "this Vivado lacks the part $::part; add the Zynq-7000 devices with its installer"
    }
    foreach module $modules {
        set folder $module/src/main/resources/boards/$::board
        if {[catch {file mkdir $folder}] || ![file writable $folder]} {
            error "cannot write the partials to $folder"
        }
    }
}

# Runs a long step and returns its result, unless a run that later failed has done it with the same inputs.
proc step {name inputs outputs work script} {
    set record $work/done/$name
    if {[file exists $record]} {
        lassign [read_file $record] recorded result
        set is_done [expr {$recorded eq $inputs}]
        foreach output $outputs {
            set is_done [expr {$is_done && [file exists $output]}]
        }
        if {$is_done} {
            puts stderr "resuming: $name is done already"
            return $result
        }
        file delete $record
    }
    set result [uplevel 1 $script]
    file mkdir $work/done
    write_file $record.new [list $inputs $result]
    file rename -force $record.new $record
    return $result
}

# All the text of the files in these folders, by which a step tells whether its inputs have changed.
proc contents_of {args} {
    set contents {}
    foreach folder $args {
        foreach file [lsort [glob -nocomplain -types f -directory $folder *]] {
            lappend contents [file tail $file] [read_file $file]
        }
        lappend contents [contents_of {*}[lsort [glob -nocomplain -types d -directory $folder *]]]
    }
    return $contents
}

# Writes the full bitstream in the kernel's byte order, the overlay and the board file.
proc write_board_files {build_id out juggle} {
    binary scan [read_file $out/work/unswapped.bin] I* words
    write_file $out/juggle.bin [binary format i* $words]

    write_file $out/juggle.dts [overlay_for_clock [read_file $::root/boards/$::board.dts]]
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
                lappend lines [format "clock-mhz = %.10g" [expr {1000000000 / $::period / 1e6}]]
            }
            "footprint *" {lappend lines "footprint = $region.bit"}
            default {lappend lines $line}
        }
    }
    write_file $out/$::board.board [join $lines \n]\n
}
