<?xml version="1.0" encoding="UTF-8"?>
<co-module xmlns="http://flowsgi.inf.ethz.ch/comodules">
  <accelerated-services>
    <accelerated-service interface="org.juggle.examples.median.Median" name="median" repeatable="true">
      <java-service>org.juggle.examples.median.MedianInJava</java-service>
      <fpga-service>
        <driver>org.juggle.examples.median.MedianDriver</driver>
        <bitstream>median_r*.bit</bitstream>
      </fpga-service>
    </accelerated-service>
  </accelerated-services>
</co-module>
