# The fabric's clock. The processors divide 1,000 MHz by a whole number, so a period is whole nanoseconds.

# The shortest is also the ICAP's.
set usual_period 10
set longest_period 50
# The period at which all that has missed timing would have passed, or 0.
set passing_period 0

proc megahertz_of {period} {
    return [format %.4g [expr {1000.0 / $period}]]
}

# Of the fastest clock that is no faster, but for rounding.
proc period_for {megahertz} {
    set least [megahertz_of $::longest_period]
    set most [megahertz_of $::usual_period]
    if {![regexp {^[1-9]\d*(\.\d+)?$} $megahertz] || $megahertz < $least || $megahertz > $most} {
        error "the clock is a number of MHz from $least to $most, and not '$megahertz'"
    }
    return [expr {int(ceil(999.0 / $megahertz))}]
}

# A new static design gets the clock in JUGGLE_MHZ, and further cores that of their static design.
proc choose_period {mode board_file} {
    set period $::usual_period
    if {$mode eq "cores" && [regexp -line {^clock-mhz *= *([\d.]+)} [read_file $board_file] -> built]} {
        set period [period_for $built]
    }
    if {[info exists ::env(JUGGLE_MHZ)]} {
        set wanted [period_for $::env(JUGGLE_MHZ)]
        if {$mode eq "cores" && $wanted != $period} {
            error "the static design runs at [megahertz_of $period] MHz; for another clock, build it again with\
                ./juggle vivado --mhz $::env(JUGGLE_MHZ)"
        }
        set period $wanted
    }
    return $period
}

# Returns a copy of these constraints that has the chosen period.
proc constraints_for_clock {name work} {
    set usual [format {-period %.3f} $::usual_period]
    write_file $work/$name [string map [list $usual [format {-period %.3f} $::period]] [read_file $::here/$name]]
    return $work/$name
}

proc overlay_for_clock {source} {
    set rate {assigned-clock-rates = <%d>}
    set usual [format $rate [expr {1000000000 / $::usual_period}]]
    return [string map [list $usual [format $rate [expr {1000000000 / $::period}]]] $source]
}

# Returns the clock that a path with this negative slack would meet, as words.
proc note_miss {slack} {
    set passing [expr {int(ceil($::period - $slack))}]
    if {$passing > $::longest_period} {
        return "no clock of [megahertz_of $::longest_period] MHz or more would pass"
    }
    set ::passing_period [expr {max($::passing_period, $passing)}]
    return "[megahertz_of $passing] MHz would pass"
}

proc advise_on_clock {} {
    if {$::passing_period != 0} {
        set megahertz [megahertz_of $::passing_period]
        puts stderr "to build for $megahertz MHz: ./juggle vivado --mhz $megahertz, and then ./juggle vivado DIR...\
            for your own co-modules"
    }
}
