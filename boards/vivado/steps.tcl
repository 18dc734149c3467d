# The steps of build.tcl that need Vivado. Each starts and ends with no design open.

proc verilog_in {args} {
    set files {}
    foreach folder $args {
        lappend files {*}[lsort [glob -nocomplain -directory $folder *.v]]
    }
    return $files
}

proc source_folders {module} {
    # The last has the addresses that the Java build generates.
    set folders [list $module/src/main/verilog $module/src/main/vhdl $module/target/generated-sources/annotations]
    foreach folder [lsort [glob -types d -directory $::root/rtl *]] {
        if {[file tail $folder] ni {static formal vendor}} {
            lappend folders $folder
        }
    }
    return $folders
}

# Returns a dict from each core's name to what it is made of, as the co-module's build has listed it. One that has
# not been built is taken to be plain Verilog.
proc manifests_of {module} {
    set empty {verilog {} sv {} vhdl {} ip {} table {} include {} define {} memory false slots 1}
    set manifests {}
    foreach list [lsort [glob -nocomplain -directory $module/target/juggle/cores */sources.txt]] {
        set manifest $empty
        foreach line [split [string trim [encoding convertfrom utf-8 [read_file $list]]] \n] {
            regexp {^(\w+) (.*)$} $line -> kind value
            switch -- $kind {
                memory - slots {dict set manifest $kind $value}
                define {dict lappend manifest $kind $value}
                default {dict lappend manifest $kind [file join $module $value]}
            }
        }
        dict set manifests [file tail [file dirname $list]] $manifest
    }
    if {[dict size $manifests] != 0} {
        return $manifests
    }
    foreach file [lsort [glob -nocomplain -directory $module/src/main/verilog *_core.v]] {
        set folders [lsearch -all -inline -not -exact [source_folders $module] $::root/rtl/adapters]
        # The co-module's own files come first, and hide shared ones of the same name.
        set by_name {}
        foreach source [lreverse [verilog_in {*}$folders]] {
            dict set by_name [file tail $source] $source
        }
        set manifest [dict replace $empty verilog [lreverse [dict values $by_name]] include $folders]
        if {[regexp -line {^// slots: *(\d+)} [read_file $file] -> slots]} {
            dict set manifest slots $slots
        }
        dict set manifests [regsub {_core\.v$} [file tail $file] {}] $manifest
    }
    return $manifests
}

# Returns how many LUTs it has.
proc synthesize_core {name manifest static_has_memory work} {
    dict with manifest {}
    set top ${name}_core
    if {$memory && !$static_has_memory} {
        error "it has a memory port, and the static design is from before those; run ./juggle vivado without arguments"
    } elseif {!$memory && $static_has_memory} {
        lappend verilog $::root/rtl/adapters/core_without_memory.v
        lappend include $::root/rtl/common
        lappend define JUGGLE_CORE=$top
        set top core_without_memory
    }
    if {[llength $ip] != 0} {
        create_project -in_memory -part $::part
    }
    foreach script $ip {source $script}
    # Packages come first.
    if {[llength $sv] != 0} {read_verilog -sv $sv}
    if {[llength $verilog] != 0} {read_verilog $verilog}
    if {[llength $vhdl] != 0} {read_vhdl -vhdl2008 $vhdl}
    if {[llength $table] != 0} {read_mem $table}
    read_xdc -mode out_of_context [list [constraints_for_clock core.xdc $work]]
    set options {}
    foreach macro $define {lappend options -verilog_define $macro}
    synth_design -top $top -part $::part -mode out_of_context -include_dirs $include {*}$options
    set luts [llength [get_cells -hierarchical -filter {REF_NAME =~ LUT*}]]
    write_checkpoint -force $work/$name.core.dcp
    close_project
    return $luts
}

# Returns by how much it misses timing, or nothing.
proc route {report} {
    opt_design
    place_design
    phys_opt_design
    route_design
    report_timing_summary -file $report
    set slack [get_property SLACK [get_timing_paths -hold -max_paths 1]]
    if {$slack < 0} {
        return "it misses a hold time by [expr {-$slack}] ns, which no other clock mends; see $report"
    }
    set slack [get_property SLACK [get_timing_paths -setup -max_paths 1]]
    if {$slack < 0} {
        return "it misses timing by [expr {-$slack}] ns, and [note_miss $slack]; see $report"
    }
}

proc implement {report} {
    set miss [route $report]
    if {$miss ne {}} {
        error $miss
    }
}

# Leaves the full bitstream, a partial of each region to learn its frames from, and the locked design.
# Returns the build's id.
proc build_static {occupants build_id out work} {
    set rtl $::root/rtl
    read_verilog [verilog_in $rtl/common $rtl/static $rtl/static/zynq]
    read_xdc [list [constraints_for_clock clock.xdc $work]]
    synth_design -top zynq_top -part $::part -include_dirs [list $rtl/common $rtl/static] -generic BUILD_ID=$build_id
    write_checkpoint -force $work/static.dcp
    close_project

    open_checkpoint $work/static.dcp
    dict for {region name} $occupants {
        set_property HD.RECONFIGURABLE true [get_cells system/$region]
        read_checkpoint -cell system/$region $work/$name.core.dcp
    }
    read_xdc [list $::here/regions.xdc]
    set miss [route $work/first.timing]
    write_checkpoint -force $work/first.dcp
    write_bitstream -force -no_partial_bitfile -bin_file $out/juggle.bit
    file rename -force $out/juggle.bin $work/unswapped.bin
    foreach region [dict keys $::regions] {
        write_bitstream -force -cell system/$region $out/$region.bit
    }

    foreach region [dict keys $::regions] {
        update_design -cell system/$region -black_box
    }
    lock_design -level routing
    write_checkpoint -force $work/locked.dcp
    close_project

    # These first cores never run, as a juggle always writes its own. So only the static design itself must be in time.
    if {$miss ne {}} {
        set ::passing_period 0
        open_checkpoint $work/locked.dcp
        foreach region [dict keys $::regions] {
            update_design -cell system/$region -buffer_ports
        }
        set miss [route $work/static.timing]
        close_project
        if {$miss ne {}} {
            advise_on_clock
            error "the static design is too slow even without cores: $miss"
        }
    }
    return $build_id
}

proc build_partial {name region partial work} {
    set routed $work/${name}_$region.dcp
    open_checkpoint $work/locked.dcp
    foreach other [dict keys $::regions] {
        if {$other eq $region} {
            read_checkpoint -cell system/$region $work/$name.core.dcp
        } else {
            update_design -cell system/$other -buffer_ports
        }
    }
    implement $work/${name}_$region.timing
    write_checkpoint -force $routed
    close_project

    pr_verify $work/first.dcp $routed

    open_checkpoint $routed
    write_bitstream -force -cell system/$region $partial
    close_project
}
